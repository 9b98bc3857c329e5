from playwright.sync_api import expect


def test_the_reference_shows_an_example_and_needs_no_other_site(visit, live_server, audit):
    page, asked = visit(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/#/adjudicate")
    page.locator("#operations-adjudicate-adjudicate_create button").first.click(timeout=60_000)
    expect(page.locator(".opblock.is-open")).to_contain_text('"heat-turn"', timeout=60_000)
    assert not [url for url in asked if not url.startswith((live_server.url, "data:"))]
    audit.check(page, "the reference, with an operation open")
    audit.passes()
