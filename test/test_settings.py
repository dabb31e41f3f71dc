import traceback

import pytest
from pydantic import SecretStr

from hearthwright.model.errors import HearthwrightError
from hearthwright.workshop.settings import QualitySettings, Settings


class Login(Settings):
    trial_password: SecretStr
    trial_port: int = 1


@pytest.fixture
def dotenv(folder, monkeypatch):
    for name in *QualitySettings.model_fields, *Login.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return folder / ".env"


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfMIN_QUALITY_SCORE=0.9\r\nREQUIRE_FEATURE_COMPLETION=False\r\n",
        b"export MIN_QUALITY_SCORE = '0.9'\nrequire_feature_completion=no # caf\xe9",
        b'a b\nTRIAL_PORT=x\n# MIN_QUALITY_SCORE\nMIN_QUALITY_SCORE=".9"\nREQUIRE_FEATURE_COMPLETION=0',
    ],
)
def test_a_file_as_people_write_it(dotenv, content):
    dotenv.write_bytes(content)
    assert QualitySettings.read() == QualitySettings(min_quality_score=0.9, require_feature_completion=False)


def test_what_is_given_comes_before_the_environment_and_that_before_the_file(dotenv, monkeypatch):
    assert QualitySettings.read().min_quality_score == 0.7
    dotenv.write_text("MIN_QUALITY_SCORE=high")
    monkeypatch.setenv("MIN_QUALITY_SCORE", "0.5")
    assert QualitySettings.read(min_quality_score=None).min_quality_score == 0.5
    assert QualitySettings.read(min_quality_score=0).min_quality_score == 0


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"\n\nMIN_QUALITY_SCORE=70", "MIN_QUALITY_SCORE on line 3 of .env.*0 to 1"),
        (b"REQUIRE_FEATURE_COMPLETION=maybe", "true or false"),
        (b"MIN_QUALITY_SCORE: 0.9", "MIN_QUALITY_SCORE cannot be read"),
        (b'A="open\nMIN_QUALITY_SCORE=0.9\nB="x"', "because of line 1"),
        ("MIN_QUALITY_SCORE=0.9".encode("utf-16-le"), "UTF-16"),
    ],
)
def test_a_bad_file_says_why(dotenv, content, told):
    dotenv.write_bytes(content)
    with pytest.raises(HearthwrightError, match=told):
        QualitySettings.read()


def test_a_secret_is_kept_as_written_and_never_shown(dotenv):
    with pytest.raises(HearthwrightError, match="TRIAL_PASSWORD is not set"):
        Login.read()
    dotenv.write_text("TRIAL_PASSWORD=a${HOME}#b")
    assert Login.read().trial_password.get_secret_value() == "a${HOME}#b"
    dotenv.write_text("TRIAL_PASSWORD=x\nTRIAL_PORT=hunter2")
    with pytest.raises(HearthwrightError, match="TRIAL_PORT") as raised:
        Login.read()
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


def test_a_folder_called_dot_env_is_passed_over(dotenv):
    dotenv.mkdir()
    assert QualitySettings.read() == QualitySettings()
