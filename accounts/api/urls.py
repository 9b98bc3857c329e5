from rest_framework.routers import SimpleRouter

from accounts.api.views import AccountViewSet, TokenViewSet

router = SimpleRouter()
router.register("accounts", AccountViewSet, basename="account")
router.register("tokens", TokenViewSet, basename="token")
