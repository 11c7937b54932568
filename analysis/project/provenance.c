#include "analysis/project/provenance.h"

Words words_from(Arena *arena, Strings texts, Provenance from) {
  Words words = {0};
  EACH (text, texts)
    PUSH(arena, words, (Word){text, from});
  return words;
}

Strings word_texts(Arena *arena, Words words) {
  Strings texts = {0};
  EACH (word, words)
    PUSH(arena, texts, word.text);
  return texts;
}
