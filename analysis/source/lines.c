#include "analysis/source/lines.h"

#include "analysis/source/lexer.h"

Hash line_key(const Text *text, uint32_t line) {
  enum { CHUNK = 256 };
  char kept[CHUNK];
  size_t count = 0;
  Hash key = 0;
  for (uint32_t at = text_line_start(text, line), end = text_line_end(text, line); at < end; at++) {
    kept[count] = text->bytes[at];
    count += (unsigned char)kept[count] > ' ' && (unsigned char)kept[count] < 0x80;
    key = count == CHUNK ? hash_combine(key, hash_bytes(kept, count)) : key;
    count %= CHUNK;
  }
  return key ^ hash_bytes(kept, count);
}

Hash text_key(const Text *text) {
  Hash key = 0;
  for (uint32_t line = 0; line < text->line_starts.count; line++)
    key = hash_combine(key, line_key(text, line));
  return key;
}

Map line_keys(Arena *arena, const Text *text) {
  Map keys = {0};
  for (uint32_t line = 0; line < text->line_starts.count; line++)
    map_add(arena, &keys, line_key(text, line));
  return keys;
}

typedef struct {
  Map beginning, continuing; /* sets of line keys */
  bool ends_unfinished;
} Openings;

static Openings openings_of(Arena *arena, const Text *text) {
  Openings openings = {0};
  bool is_between_statements = true;
  Lexer lexer = lexer_start(text->bytes, text_line_start(text, 0), text->length);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    if (token.in_directive)
      continue;
    if (token.starts_line)
      map_add(arena, is_between_statements ? &openings.beginning : &openings.continuing,
              line_key(text, text_line_of(text, token.begin)));
    is_between_statements =
        token_is(token, ";") || token_is(token, "{") || token_is(token, "}") || token_is(token, ":");
  }
  openings.ends_unfinished = !is_between_statements;
  return openings;
}

bool has_unfinished_statement(Arena *arena, const Text *before, const Text *now) {
  Openings old = openings_of(arena, before), new = openings_of(arena, now);
  MAP_EACH (line, &new.continuing)
    if (map_get(&old.beginning, line->key) && !map_get(&old.continuing, line->key))
      return true;
  return new.ends_unfinished && !old.ends_unfinished;
}
