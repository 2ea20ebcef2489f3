"""Cues in each interface: tunes on a speaker, counted rings without one, and notes for the page."""

import asyncio
import io
import wave
from contextlib import AsyncExitStack
from types import SimpleNamespace

import numpy as np
import pytest

from p2phearts.api import events as ev
from p2phearts.api.settings import Settings
from p2phearts.client.cues import TUNES, Cue
from p2phearts.system import speaker
from p2phearts.ui.page.window import Window
from p2phearts.ui.sounds import Sounder, recording
from tests.client.clock import SteppedClock
from tests.page.scenes_felt import Picture, hang, playing
from tests.ui.plain import rig as plain
from tests.ui.screen import script as screen

KNOCK = ev.Ask("admit", name="Dot")
SOUNDS_ON = SimpleNamespace(settings=Settings(sounds=True))


@pytest.fixture
def far_away(monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "a b c d")


@pytest.mark.parametrize("cue", Cue)
def test_a_recording_has_the_pitch_and_length_of_its_tune(cue):
    with wave.open(io.BytesIO(recording(cue))) as file:
        rate, samples = file.getframerate(), np.frombuffer(file.readframes(file.getnframes()), np.int16)
    loudest = np.fft.rfftfreq(len(samples), 1 / rate)[np.abs(np.fft.rfft(samples)).argmax()]
    assert min(abs(loudest - pitch) for pitch, _, _ in TUNES[cue]) < 8
    assert len(samples) / rate == pytest.approx(
        max(start + length for _, start, length in TUNES[cue]), abs=0.01
    )


async def test_tunes_play_in_turn_and_the_bell_takes_over_from_a_speaker_that_fails(monkeypatch):
    played, rung = [], asyncio.Event()
    monkeypatch.setattr(speaker, "is_near", lambda: True)
    monkeypatch.setattr(speaker, "play", lambda sound: played.append(sound) or len(played) < 3)
    sounder = Sounder(SteppedClock(), SOUNDS_ON, rung.set)
    for cue in (Cue.CHAT, Cue.QUEEN, Cue.TURN, Cue.QUEEN):
        sounder.sound(cue)
    await rung.wait()
    assert played == [recording(cue) for cue in (Cue.CHAT, Cue.QUEEN, Cue.TURN)]


@pytest.mark.usefixtures("far_away")
def test_rings_can_be_counted_apart():
    clock, times = SteppedClock(), []
    began = clock.time()
    sounder = Sounder(clock, SOUNDS_ON, lambda: times.append(clock.time() - began))
    for cue in (Cue.QUEEN, Cue.CHAT, Cue.TURN):
        sounder.sound(cue)
    sounder.bell()
    clock.advance(10)
    assert times == pytest.approx([0, 0.4, 0.8, 1.9])


@pytest.mark.usefixtures("far_away")
@pytest.mark.parametrize(("changes", "rings"), [({}, 0), ({"sounds": True}, 4)])
async def test_a_knock_rings_in_both_terminal_interfaces_once_sounds_are_on(changes, rings):
    async with screen.seated(**changes) as client:
        await client.tell(KNOCK)
        client.clock.advance(5)
        assert client.display.written.count("\a") == rings
    async with plain.seated(**changes) as client:
        await client.tell(KNOCK)
        await client.wait(5)
        assert client.sink.getvalue().count("\a") == rings


async def test_the_page_is_sent_the_same_tune():
    async with AsyncExitStack() as stack:
        window = Window("phone", SteppedClock())
        visitor = await hang(stack, window, Picture(playing(0)[0]))
        await visitor.tell(KNOCK)
        cue = window.view()["table"]["cues"][-1]
        assert (cue["name"], cue["notes"]) == ("knock", TUNES[Cue.KNOCK])
