from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.permissions import IsAuthenticated

from core.api.reading import read_query
from core.models import AuditEntry
from league import audit_trail
from league.access import visible_leagues
from league.api.references import VisibleField


class AuditEntrySerializer(serializers.ModelSerializer[AuditEntry]):
    who = serializers.SerializerMethodField()
    what = serializers.SerializerMethodField()
    particulars = serializers.SerializerMethodField()

    class Meta:
        model = AuditEntry
        fields = ["id", "at", "action", "subject_type", "subject_id", "who", "what", "particulars"]

    def get_who(self, entry: AuditEntry) -> str:
        return audit_trail.who(entry)

    def get_what(self, entry: AuditEntry) -> str:
        return audit_trail.what(entry)

    def get_particulars(self, entry: AuditEntry) -> list[str]:
        return audit_trail.particulars(entry)


class AuditQuerySerializer(serializers.Serializer[Any]):
    league = VisibleField(visible_leagues)


@extend_schema(parameters=[AuditQuerySerializer])
class AuditViewSet(mixins.ListModelMixin, viewsets.GenericViewSet[AuditEntry]):
    """Who changed what in a league, newest first. For its organisers."""

    queryset = AuditEntry.objects.none()
    serializer_class = AuditEntrySerializer
    permission_classes = [IsAuthenticated]

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        query = read_query(self.request, AuditQuerySerializer)
        return audit_trail.trail_of(self.request.user, query["league"])
