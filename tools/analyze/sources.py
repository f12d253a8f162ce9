"""Transcripts, two-channel audio and recordings, all read into stretches of speech."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from aizuchi.models.character.behaviours import Talk
from aizuchi.models.character.stretches import Lexicon, find_stretches
from aizuchi.models.errors import UserError
from aizuchi.models.transcripts import SUFFIXES, read_conversations
from aizuchi.runtime.recording import EVENTS, read_events
from aizuchi.runtime.settings import Settings
from aizuchi.runtime.yaml_files import read_yaml
from aizuchi.tools.analyze.recordings import recorded_talk

WORD_LISTS = "behaviours.yaml"
AUDIO_SUFFIXES = (".wav", ".flac", ".mp3", ".ogg")
MAX_SPEAKERS = 20


class WordLists(Settings):
    listener_words: tuple[str, ...]
    fillers: tuple[str, ...]
    openers: tuple[str, ...] = ()


def load_lexicon(language: Path) -> Lexicon:
    lists = read_yaml(language / WORD_LISTS).validate(WordLists)
    return Lexicon(**{name: frozenset(map(str.casefold, words)) for name, words in lists})


def read_talks(paths: Iterable[Path], language: Path, ignore: Collection[str] = ()) -> Iterator[tuple[str, Talk]]:
    """Each conversation with its name. `ignore` names the tiers or speakers to leave out."""
    ignored = set(map(str.casefold, ignore))
    for name, talk in _read([found for path in paths for found in expand(path)], language):
        kept = {speaker: stretches for speaker, stretches in talk.items() if speaker.casefold() not in ignored}
        if len(kept) > MAX_SPEAKERS:
            raise UserError(f"{name} has {len(kept)} speakers, and the limit is {MAX_SPEAKERS}. Check who is named.")
        yield name, kept


def expand(path: Path) -> list[Path]:
    """A recording, by its folder or its events; a file; or those in a folder, less its notes and lists."""
    if not path.exists():
        raise UserError(f"There is no {path}. Check the path.")
    if path.name == EVENTS:
        return [path.parent]
    if path.is_file() or (path / EVENTS).exists():
        return [path]
    suffixes = {*SUFFIXES, *AUDIO_SUFFIXES} - {".txt"}
    found = [each for each in sorted(path.iterdir()) if each.suffix.lower() in suffixes or (each / EVENTS).exists()]
    if not found:
        raise UserError(f"{path} holds no transcript, audio file or recording. Give the folder that they are in.")
    return [each for each in found if not each.name.startswith(".")]


def _read(paths: list[Path], language: Path) -> Iterator[tuple[str, Talk]]:
    lexicon, transcripts = load_lexicon(language), []
    for path in paths:
        if path.is_dir():
            yield path.resolve().name, recorded_talk(read_events(path), str(path))
        elif path.suffix.lower() in AUDIO_SUFFIXES:
            # Importing the speech models takes longer than measuring a transcript.
            from aizuchi.tools.analyze.audio import heard_talk, load_recogniser

            yield path.stem, heard_talk(path, lexicon, load_recogniser(language))
        else:
            transcripts.append(path)
    for conversation in read_conversations(transcripts):
        speakers = conversation.speakers.items()
        yield conversation.name, {name: list(find_stretches(speech, lexicon)) for name, speech in speakers}
