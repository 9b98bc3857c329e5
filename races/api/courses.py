from django_filters.rest_framework.filterset import FilterSet
from rest_framework import serializers

from league.access import visible_leagues
from league.api.base import Creates, Edits, Removes, VisibleViewSet
from league.api.references import VisibleField, VisibleFilter
from races.access import visible_courses
from races.models import Course
from races.services import courses


class TrackSerializer(serializers.ModelSerializer[Course]):
    league = VisibleField(visible_leagues)
    layout = serializers.DictField(help_text="What a race's options take as an inline track.")

    class Meta:
        model = Course
        fields = ["id", "league", "game", "name", "layout", "created_at"]
        validators: list[object] = []


class TrackEditSerializer(TrackSerializer):
    league = VisibleField(visible_leagues, read_only=True)

    class Meta(TrackSerializer.Meta):
        read_only_fields = ["game"]


class TrackFilter(FilterSet):
    league = VisibleFilter(visible_leagues)

    class Meta:
        model = Course
        fields = ["game"]


class CourseViewSet(Creates, Edits, Removes, VisibleViewSet[Course]):
    """Leagues' own tracks. Organisers lay them out."""

    serializer_class = TrackSerializer
    edit_serializer = TrackEditSerializer
    filterset_class = TrackFilter
    visible = staticmethod(visible_courses)
    create_with = staticmethod(courses.create_course)
    edit_with = staticmethod(courses.edit_course)
    remove_with = staticmethod(courses.delete_course)
