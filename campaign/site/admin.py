"""The host's pages. They manage people; a campaign's secrets stay with its members."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from campaign.members.models import Campaign, Member
from campaign.site.accounts.deleting import delete_account
from campaign.site.accounts.models import User
from characters.models import Character
from characters.names import name_key

site = admin.AdminSite(name="admin")
site.site_header = site.site_title = "Tiltyard"
site.index_title = "Run the site"
site.login = secure_admin_login(site.login)  # type: ignore[method-assign]  # Ours has the limits.


@admin.register(User, site=site)
class People(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_guest", "is_active", "date_joined", "last_login"]
    list_filter = ["is_guest", "is_active", "is_superuser"]
    search_fields = ["username", "email"]
    readonly_fields = ["date_joined", "last_login"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_active"]}),
        ("Running the site", {"fields": ["is_staff", "is_superuser"]}),
        ("Dates", {"fields": ["date_joined", "last_login"]}),
    ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, repeats = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(name_key__contains=name_key(search_term)), repeats

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        told = "{}, with their lone characters and any campaign that has nobody else in it"
        return [told.format(user) for user in objs], {"users": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)


class NoAddOrDelete:
    """An admin for rows that only the site's own operations may add or delete."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Members(NoAddOrDelete, admin.TabularInline):  # type: ignore[type-arg]
    """For a campaign whose referee has gone quiet: the host can make another."""

    model = Member
    fields = ["user", "is_referee"]
    readonly_fields = ["user"]


@admin.register(Campaign, site=site)
class Campaigns(NoAddOrDelete, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "member_count"]
    list_select_related = ["party"]
    search_fields = ["party__name", "members__user__username"]
    fields = readonly_fields = ("party",)
    ordering = ["party__name"]
    inlines = [Members]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        present = Campaign.objects.filter(party__purge_after=None)
        return present.annotate(heads=Count("members", distinct=True))

    @admin.display(description="members", ordering="heads")
    def member_count(self, campaign: Any) -> int:
        return int(campaign.heads)


@admin.register(Character, site=site)
class Characters(NoAddOrDelete, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = fields = readonly_fields = ("name", "owner", "party", "level", "archived")
    list_select_related = ["owner", "party"]
    search_fields = ["name", "owner__username", "party__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return Character.objects.filter(is_npc=False, party__purge_after=None)
