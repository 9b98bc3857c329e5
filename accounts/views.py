from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import services
from accounts.current import signed_in
from accounts.forms import TokenForm
from core.forms import problems_on


@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form, issued = TokenForm(request.POST or None), None
    if form.is_valid():
        with problems_on(form):
            # No redirect: the secret would have to be stored to survive one.
            issued = services.issue_token(user, **form.cleaned_data)
            form = TokenForm()
    context = {"form": form, "issued": issued, "tokens": user.tokens.order_by("-id")}
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    token = get_object_or_404(user.tokens, pk=pk)
    services.revoke_token(user, token)
    messages.success(request, _("“%(name)s” no longer works.") % {"name": token.name})
    return redirect("accounts:account")
