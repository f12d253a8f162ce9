# Rewrites of what espeak reads badly. It already reads whole numbers, decimals, ordinals and percentages well.
# Rules apply in order and ignore letter case. In `say`, {1} is a group of `find`, {1:digits} reads it digit by digit,
# and {1:month} looks it up in that table, without leading zeros. [[ ]] holds phonemes.

# Symbols that a rule needs. Other pictures, emoji among them, are left out.
symbols: °℃℉

tables:
  month: {
    1: January, 2: February, 3: March, 4: April, 5: May, 6: June, 7: July, 8: August, 9: September, 10: October,
    11: November, 12: December, jan: January, feb: February, mar: March, apr: April, jun: June, jul: July,
    aug: August, sep: September, sept: September, oct: October, nov: November, dec: December,
  }
  day: {
    1: 1st, 2: 2nd, 3: 3rd, 4: 4th, 5: 5th, 6: 6th, 7: 7th, 8: 8th, 9: 9th, 10: 10th, 11: 11th, 12: 12th, 13: 13th,
    14: 14th, 15: 15th, 16: 16th, 17: 17th, 18: 18th, 19: 19th, 20: 20th, 21: 21st, 22: 22nd, 23: 23rd, 24: 24th,
    25: 25th, 26: 26th, 27: 27th, 28: 28th, 29: 29th, 30: 30th, 31: 31st,
  }
  decade: {10: tens, 20: twenties, 30: thirties, 40: forties, 50: fifties, 60: sixties, 70: seventies, 80: eighties, 90: nineties}
  currency: {$: dollar, £: pound, €: euro, ¥: yen}
  currencies: {$: dollars, £: pounds, €: euros, ¥: yen}
  cents: {$: cents, £: pence, €: cents}
  scale: {k: thousand, m: million, bn: billion}
  unit: {km: kilometre, cm: centimetre, mm: millimetre, kg: kilogram, ml: millilitre, ms: millisecond, min: minute, hr: hour, lb: pound, gb: gigabyte, mb: megabyte}
  temperature: {°c: Celsius, ℃: Celsius, °f: Fahrenheit, ℉: Fahrenheit}
  fraction: {1/2: one half, 1/3: one third, 2/3: two thirds, 1/4: one quarter, 3/4: three quarters}

rules:
  # Addresses: only the site's name is worth hearing.
  - {find: '\b(?:https?://(?:www\.)?|www\.)([\w.-]*\w)(?:[:/?#]\S*[\w/])?/?', say: '{1}'}
  - {find: '(?<=\w)(\.(?:com|org|net|edu|gov|io|uk|jp))/(?:\S*[\w/])?', say: '{1}'}

  # Smileys, and the marks of written emphasis.
  - {find: '(?<!\S)(?:[:;=]-?[()DPO/|]+|<3+|xD)(?![\w/])'}
  - {find: '#(?=\d)', say: 'number '}
  - {find: '~ ?(?=\d)', say: 'about '}
  - {find: '(?<=\d) ?[*×] ?(?=\d)', say: ' times '}
  - {find: '(?<!\w)#+|[*_~|\\]+', say: ' '}
  # An English voice would say "Chinese letter" for each of these.
  - {find: '[\u3000-\u9fff\uac00-\ud7af]+', say: ' '}

  # Dates. 4/1/2027 may be April or January, so it is read as its numbers.
  - {find: '\b(\d{4})[-/](0?[1-9]|1[0-2])[-/](0?[1-9]|[12]\d|3[01])\b', say: '{2:month} {3:day} {1}'}
  - {find: '\b(1[3-9]|2\d|3[01])[-/.](0?[1-9]|1[0-2])[-/.](\d{4})\b', say: '{2:month} {1:day} {3}'}
  - {find: '\b(0?[1-9]|1[0-2])[-/.](1[3-9]|2\d|3[01])[-/.](\d{4})\b', say: '{1:month} {2:day} {3}'}
  - {find: '\b0?(\d\d?)[-/.]0?(\d\d?)[-/.](\d{4}|(?<=/)\d\d)\b', say: '{1}, {2}, {3}'}
  - find: '\b(?-i:(January|February|March|April|May|June|July|August|September|October|November|December|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)) ([0-3]?\d)(?:st|nd|rd|th)?\b(?![:.,]\d)'
    say: '{1:month} {2:day}'
  - find: '(?:\bthe )?(?<![\d:])\b([0-3]?\d)(?:st|nd|rd|th)? (?-i:(January|February|March|April|May|June|July|August|September|October|November|December|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec))\b'
    say: 'the {1:day} of {2:month}'

  # Telephone numbers, and runs of digits too long to be a quantity.
  - find: '\b(call|dial|ring|phone|extension|(?:services|line) on|number is) (\d(?:[ -]?\d){2,})\b(?![:.,]\d)'
    say: '{1} {2:digits}'
  - {find: '(?<![\w+])\+(\d{1,3}(?:[ -]\(?\d{1,4}\)?){2,6})(?!\d)', say: 'plus {1:digits}'}
  - {find: '(?<![\d.,])((?:1-)?(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4}|0\d{1,4}(?:[ -]\d{2,6}){2,4}|\d{10,})(?!\d)', say: '{1:digits}'}

  # Ranges, times and fractions.
  - {find: '(?:(?<=\d)|(?<=\d[ap]m))(?:-| ?– ?)(?=[$£€¥]?\d)', say: ' to '}
  - {find: '\b0?(\d\d?):00 ?([ap]\.?m)\b', say: '{1} {2}'}
  - {find: '\b0?0:00\b', say: midnight}
  - {find: '\b0?([1-9]|1[0-2]):00\b', say: "{1} o'clock"}
  - {find: '\b(1[3-9]|2[0-4]):00\b', say: '{1} hundred'}
  - {find: '\b0?(\d\d?):0([1-9])(?!\d)', say: '{1} oh {2} '}
  - {find: '\b0(\d:\d\d)', say: '{1}'}
  - {find: '(?<=\d) am\b', say: 'am'}
  - {find: '\b24/7\b', say: 24 7}
  - {find: '(?<![\d/])(1/[234]|2/3|3/4)(?![\d/])', say: '{1:fraction}'}
  - {find: '(?<=\d)/(?=(?:5|10|100)\b)', say: ' out of '}

  # Money and measures.
  - {find: '([$£€¥]) ?(\d+(?:[.,]\d+)*)(?:(k|m|bn)| (thousand|million|billion|trillion))\b', say: '{2} {3:scale}{4} {1:currencies}'}
  - {find: '([$£€])0\.0?(\d\d?)(?<=\.\d\d)(?!\d)', say: '{2} {1:cents}'}
  - {find: '([$£€¥]) ?1(?:\.00)?(?![.,]?\d)', say: '1 {1:currency}'}
  - {find: '([$£€])1\.(\d\d)(?!\d)', say: '1 {1:currency} {2}'}
  - {find: '([$£€])(\d+(?:,\d{3})*)\.(?:00|0?(\d\d?))(?<=\.\d\d)(?!\d)', say: '{2} {1:currencies} {3}'}
  - {find: '([$£€¥]) ?(\d+(?:[.,]\d+)*)', say: '{2} {1:currencies}'}
  - {find: '(?<=\d) ?(°[cf]\b|℃|℉)', say: ' degrees {1:temperature}'}
  - {find: '(?<=\d) ?(?:km/h|kph)\b', say: ' kilometres per hour'}
  - {find: '(?<=\d) ?mph\b', say: ' miles per hour'}
  - {find: '(?<![\d.,])1 ?(km|cm|mm|kg|ml|ms|min|hr|lb|gb|mb)\b', say: '1 {1:unit}'}
  - {find: '(?<=\d) ?(km|cm|mm|kg|ml|ms|min|hr|lb|gb|mb)s?\b', say: ' {1:unit}s'}

  # Years. Before a plural, such a number is a count.
  - {find: "'?\\b(1[5-9]|20)?([1-9]0)'?s\\b", say: '{1} {2:decade}'}
  - {find: '(?<![\d.,])\b(1[5-9])0([1-9])\b(?![.,]\d| people| \w{3,}s\b)', say: '{1} oh {2}'}
  - {find: '(?<![\d.,])\b(1[5-9]|20)([1-9]\d)\b(?![.,]\d| people| \w{3,}s\b)', say: '{1} {2}'}
  - {find: '(?<=[a-z])/(?=[a-z])', say: ' '}

  # Sounds that espeak spells out or mangles.
  - {find: '\bm+[- ]?hm+\b', say: '[[mmhˈmm]]'}
  - {find: '\bhm+\b', say: '[[hˈmmm]]'}
  - {find: '\b(?-i:[Mm]m+)\b', say: '[[ˈmmm]]'}
  - {find: '\baww+\b', say: aw}
  - {find: '\beww*\b', say: '[[ˈiːuː]]'}
  - {find: '\bshh+\b', say: shush}
  - {find: '\b(s|n)ooo+\b', say: '{1}o'}

# Applied last, since Piper reads the text on each side of [[ ]] on its own.
after_phonemes:
  - {find: "([szʃʒ]) ?\\]\\]'s\\b", say: '{1}ɪz]]'}
  - {find: "([ptkfθ]) ?\\]\\]'s\\b", say: '{1}s]]'}
  - {find: " ?\\]\\]'s\\b", say: 'z]]'}
  - {find: ' ?\]\]([,.!?;:])[.!?]*', say: '{1}]]'}
