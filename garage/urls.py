from django.urls import URLPattern

app_name = "garage"
urlpatterns: list[URLPattern] = []
