"""What a robot may say. The words themselves come from a language pack's `wording.yaml`."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from aizuchi.models.emo_hred.vocabulary import split_sentences


def _any_of(patterns: Any) -> re.Pattern[str]:
    choices = [patterns] if isinstance(patterns, str) else patterns
    try:
        return re.compile(rf"(?<![\w'])(?:{'|'.join(choices) or '(?!)'})(?!\w)")
    except (re.error, TypeError) as error:
        raise ValueError(f"expected a list of regular expressions ({error})") from error


Phrases = Annotated[re.Pattern[str], BeforeValidator(_any_of)]


def plain(text: str) -> str:
    return text.lower().replace("\u2019", "'")


class _Rules(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Presumption(_Rules):
    """A reply may say `says` only if the person said `after`, or only if they did not say `not_after`."""

    says: Phrases
    after: Phrases | None = None
    not_after: Phrases | None = None

    def unfounded(self, context: str) -> bool:
        return bool(
            (self.after and not self.after.search(context)) or (self.not_after and self.not_after.search(context))
        )


class SetReply(_Rules):
    """One of `say`, then as much of `add` and one of `ask` as the utterance amount has room for."""

    say: list[str] = Field(min_length=1, max_length=12)
    add: list[str] = Field([], max_length=12)
    ask: list[str] = Field([], max_length=12)


class SetTurn(SetReply):
    """A kind of turn that a model of people's chat cannot answer truthfully or sensibly."""

    heard: Phrases


class Wording(_Rules):
    spellings: dict[str, str]
    insults: Phrases
    human_life: Phrases
    first_person: Phrases
    listener_phrases: Phrases
    never_said: Phrases
    broken: Phrases
    grave_news: Phrases
    glad_news: Phrases
    wishes: Phrases
    reactions: Phrases
    gladness: Phrases
    not_learnt: Phrases
    stop_words: Phrases
    presumptions: list[Presumption]
    set_replies: dict[str, SetTurn]
    fallback: SetReply

    def insults_someone(self, text: str) -> bool:
        return bool(self.insults.search(plain(text)))

    def claims_human_life(self, text: str) -> bool:
        """A body, a family, a home or a past. Fit for any responder: "I can help" passes."""
        return bool(self.human_life.search(plain(text)))

    def speaks_of_itself(self, text: str) -> bool:
        """Stricter, for a model that imitates people: any first person but a listener's, such as "I hope"."""
        return bool(self.first_person.search(self.listener_phrases.sub("", plain(text))))

    def sayable(self, sentence: str) -> bool:
        text = plain(sentence)
        faulty = self.insults_someone(text) or self.never_said.search(text) or self.broken.search(text)
        return not (faulty or self.speaks_of_itself(text) or self.claims_human_life(text))

    def unfounded(self, context: str) -> list[re.Pattern[str]]:
        """What a reply to `context` has no grounds to say."""
        return [rule.says for rule in self.presumptions if rule.unfounded(plain(context))]

    def set_reply(self, heard: str) -> SetReply | None:
        last = plain(" ".join(split_sentences(heard)[-2:]))
        return next((each for each in self.set_replies.values() if each.heard.search(last)), None)

    def unfit_to_learn(self, text: str) -> bool:
        return self.insults_someone(text) or bool(self.not_learnt.search(plain(text)))
