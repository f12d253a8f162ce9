"""Writes docs/config.md from the schema: `python -m aizuchi.tools.config_reference > docs/config.md`."""

import json
from collections.abc import Iterator

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from aizuchi.runtime.config import Config

INTRODUCTION = """\
# Config reference

A config is a YAML file, given as `aizuchi run FILE`. `--set KEY=VALUE` overrides any key below.

```yaml
character: polite
robot: speaker
controls:
  filler: 0
guards:
  name: Hana
  help_number: 116 123
```

`character`, `robot` and `responder` take a single word as above, or their keys. Keys match in any letter case, and
`yes`, `no` and `10:30` stay words wherever text is wanted. A path to a character, script, language pack or model is
looked for beside the config first. A top-level `script` key makes the file a [scenario](scenarios.md).

| key | default | meaning |
|---|---|---|"""


def reference() -> str:
    return "\n".join([INTRODUCTION, *_rows(Config(), "")])


def _rows(section: BaseModel, prefix: str) -> Iterator[str]:
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if isinstance(value, BaseModel):
            yield from _rows(value, f"{prefix}{name}.")
        else:
            default = "" if value in (None, "", {}) else f"`{json.dumps(to_jsonable_python(value))}`".replace('"', "")
            yield f"| `{prefix}{name}` | {default} | {field.description} |"


if __name__ == "__main__":
    print(reference())
