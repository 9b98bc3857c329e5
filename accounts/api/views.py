from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts import services
from accounts.api.serializers import (
    AccountSerializer,
    IssuedTokenSerializer,
    LanguageSerializer,
    NewTokenSerializer,
    SignupSerializer,
    TokenSerializer,
)
from accounts.authentication import user_with_password
from accounts.current import signed_in
from accounts.models import Token, User
from core.api.reading import read_body
from core.api.throttling import CredentialsThrottle


class OpenToCreate(GenericViewSet[Any]):
    """Creating takes a password, so it is open to all at a lower rate. The rest needs a login."""

    def get_permissions(self) -> list[Any]:
        return [AllowAny() if self.action == "create" else IsAuthenticated()]

    def get_throttles(self) -> list[Any]:
        return [CredentialsThrottle()] if self.action == "create" else super().get_throttles()


class AccountViewSet(OpenToCreate):
    serializer_class = AccountSerializer

    @extend_schema(request=SignupSerializer, responses={201: AccountSerializer})
    def create(self, request: Request) -> Response:
        """Sign up. Then get a token from `POST /api/v1/tokens/`."""
        user = services.sign_up(**read_body(request, SignupSerializer))
        return Response(AccountSerializer(user).data, status=status.HTTP_201_CREATED)

    @action(detail=False)
    def me(self, request: Request) -> Response:
        """The account that this request is made as."""
        return Response(AccountSerializer(signed_in(request)).data)

    @extend_schema(request=LanguageSerializer, responses=AccountSerializer)
    @me.mapping.patch
    def change_me(self, request: Request) -> Response:
        """Choose your language."""
        user, given = signed_in(request), LanguageSerializer(data=request.data, partial=True)
        given.is_valid(raise_exception=True)
        if "language" in given.validated_data:
            services.choose_language(user, given.validated_data["language"])
        return Response(AccountSerializer(user).data)


@extend_schema_view(
    list=extend_schema(description="Your tokens, without their secrets."),
    destroy=extend_schema(description="Revoke one of your tokens."),
)
class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, OpenToCreate):
    queryset = Token.objects.none()
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(user__pk=self.request.user.pk or 0)

    @extend_schema(request=NewTokenSerializer, responses={201: IssuedTokenSerializer})
    def create(self, request: Request) -> Response:
        """Get a token, to send as `Authorization: Bearer TOKEN`."""
        data = read_body(request, NewTokenSerializer)
        issued = services.issue_token(
            _owner(request, data), data["name"], read_only=data.get("read_only", False)
        )
        shown = IssuedTokenSerializer(issued.token, context={"secret": issued.secret})
        return Response(shown.data, status.HTTP_201_CREATED, headers={"Cache-Control": "no-store"})

    def perform_destroy(self, instance: Token) -> None:
        services.revoke_token(signed_in(self.request), instance)


def _owner(request: Request, data: dict[str, Any]) -> User:
    if "username" in data:
        return user_with_password(request, data["username"], data["password"])
    if not isinstance(request.user, User):
        raise NotAuthenticated(_("Give a username and a password."))
    return request.user
