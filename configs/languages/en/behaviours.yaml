# The words by which `aizuchi analyze` and `aizuchi train character` tell behaviours in a transcript.

# Up to three of these, said while the other person has the floor, are a backchannel.
listener_words:
  [aha, ah, alright, exactly, hm, hmm, huh, mhm, mhmm, mm, mm-hm, mm-hmm, mmhm, mmhmm, mmm, oh, ok, okay, okey-dokey,
   really, right, sure, "true", uh-huh, uh-hum, um-hum, wow, yeah, yep, "yes", yup]

# Fillers on either side of a pause or a clause boundary.
fillers: [eh, ehm, er, erm, hm, hmm, uh, uhh, uhm, um, umm]

# Fillers only when they open a clause.
openers: [well]
