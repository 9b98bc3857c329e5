from django.urls import path

from accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("language/", views.choose_language, name="language"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="revoke_token"),
]
