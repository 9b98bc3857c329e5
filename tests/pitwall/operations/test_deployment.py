"""The production settings, and the checks on them."""

import runpy
import shlex

import pytest
from django.core import checks
from django.core.exceptions import ImproperlyConfigured

from testbed.processes import ROOT
from testbed.site import Site

pytestmark = pytest.mark.servers


def own_warnings():
    found = checks.run_checks(tags=["deployment"], include_deployment_checks=True)
    return [each.id for each in found]


def test_the_example_environment_passes_the_deployment_checks(tmp_path):
    lines = shlex.split((ROOT / "deploy/pitwall.env.example").read_text(), comments=True)
    env = dict(line.split("=", 1) for line in lines) | {"PITWALL_DATA_DIR": tmp_path}
    done = Site(tmp_path, **env).manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in done.stdout


def test_a_proxy_alone_brings_no_redirect_and_no_hsts(monkeypatch):
    monkeypatch.setenv("PITWALL_TRUSTED_PROXIES", "1")
    assert not [name for name in security_settings() if "HSTS" in name or "REDIRECT" in name]


def test_subdomains_are_not_bound_unless_asked(monkeypatch):
    monkeypatch.setenv("PITWALL_TRUSTED_PROXIES", "1")
    monkeypatch.setenv("PITWALL_HTTPS_ONLY", "true")
    found = security_settings()
    assert (found["SECURE_SSL_REDIRECT"], found["SECURE_HSTS_SECONDS"]) == (True, 31_536_000)
    assert not found["SECURE_HSTS_INCLUDE_SUBDOMAINS"]
    assert not found["SECURE_HSTS_PRELOAD"]


def test_https_without_a_proxy_is_refused(monkeypatch):
    monkeypatch.setenv("PITWALL_HTTPS_ONLY", "true")
    with pytest.raises(ImproperlyConfigured, match="needs PITWALL_TRUSTED_PROXIES"):
        security_settings()


def test_the_defaults_are_warned_of(settings, monkeypatch):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    settings.ALLOWED_HOSTS = ["*"]
    assert own_warnings() == [f"pitwall.W00{number}" for number in (1, 2, 3, 5, 6)]
    monkeypatch.setenv("PITWALL_SITE_URL", settings.SITE_URL)
    assert "pitwall.W004" in own_warnings()


def security_settings():
    return runpy.run_path(str(ROOT / "pitwall/settings/security.py"))
