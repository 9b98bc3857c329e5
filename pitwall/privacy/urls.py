from django.urls import path

from pitwall.privacy import views

app_name = "privacy"
urlpatterns = [
    path("data/", views.your_data, name="your_data"),
    path("data/export/", views.export, name="export"),
    path("delete/", views.delete, name="delete"),
]
