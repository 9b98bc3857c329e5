from garage.services.inspections import send_back_inspection


def test_the_driver_is_told_the_verdict_and_why(judge, inspection, owner, workers, mailoutbox):
    with workers():
        send_back_inspection(judge, inspection, reasons="Paint the <wheels> & roof")
    [message] = mailoutbox
    assert (message.to, message.subject) == ([owner.email], "[Pitwall] Red Kite was sent back")
    assert "Paint the <wheels> & roof" in message.body
    assert inspection.get_absolute_url() in message.body
    assert judge.email not in message.message().as_string()
