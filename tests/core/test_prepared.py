from django.db import connection
from django.forms import model_to_dict

from accounts.models import Token
from core import prepared


@prepared.Select
def tokens_of(user_id, name):
    return Token.objects.filter(user=user_id, name=name).select_related("user").order_by("pk")


@prepared.Delete
def delete_token(digest):
    return Token.objects.filter(digest=digest)


def facts(token):
    return model_to_dict(token), token.created_at, token.digest, model_to_dict(token.user)


def test_rows_are_written_and_read_as_the_orm_would(outsider):
    name = "100%s '; --"
    tokens = [Token(user=outsider, name=name, digest=str(number)) for number in range(400)]
    prepared.insert(tokens)
    tokens[1].read_only = True
    prepared.update(tokens[1], "read_only")
    delete_token(tokens.pop(0).digest)

    assert list(Token.objects.order_by("pk").values_list("pk", "digest", "read_only")) == [
        (token.pk, token.digest, token.read_only) for token in tokens
    ]
    found = tokens_of(outsider.pk, name)
    assert found == tokens
    assert facts(found[0]) == facts(Token.objects.get(pk=tokens[0].pk))


def test_none_and_a_huge_number_match_nothing(outsider):
    Token.objects.create(user=outsider, name="Bot")
    assert len(tokens_of(outsider.pk, "Bot")) == 1
    assert tokens_of(None, "Bot") == tokens_of(10**30, "Bot") == []


def test_postgresql_keeps_a_prepared_query_but_not_the_orms(outsider):
    for _ in range(7):
        assert tokens_of(outsider.pk, "Bot") == list(Token.objects.filter(read_only=True)) == []
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            kept = [statement.partition("WHERE")[2] for (statement,) in cursor.fetchall()]
        assert any('"accounts_token"."name" =' in where for where in kept)
        assert not any("read_only" in where for where in kept)
