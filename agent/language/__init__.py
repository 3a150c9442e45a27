"""Text to acts, and acts to text, for any catalogue.

Start at `understanding.Understanding.hear` and `speech.Speech.say`. A turn goes this way:

    text ─ reading.marks ─ rules ─ reading.guesses ─► hypotheses, for the tracker
    the policy's acts ─ speech ─ speaking ─► reply, quick replies and card

    english      words, grammar and spelling, true of any catalogue
    vocabulary   the phrases that mean something in one catalogue
    reading      a turn cut into those phrases, and the acts guessed from them
    rules        one module for each kind of thing that people say
    speaking     sentences about items, searches and columns
    learning     new words and better confidences, from examples or a corpus
    corpora      the file layouts of public dialogue corpora
    multi        understanding and speech for several catalogues, with booking

`for_domain` picks the single or the `multi` pair, and `conversation` runs one without a server.
"""
