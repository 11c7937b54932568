#include "analysis/extract/dialect/hollow.h"

#include "analysis/extract/parse/verify.h"
#include "base/strings.h"

/* See cudalens_unit.h. */
static const char opening[2] = {'$', '$'}, closing = '$';

static bool may_name_braces(const char *text) {
  for (const char *at = text; (at = strchr(at, '$')); at++)
    if (!is_identifier_byte(at[1]))
      return true;
  return false;
}

static bool names_braces(Bytes text) {
  Lexer lexer = lexer_start(text.bytes, 0, may_name_braces(text.bytes) ? (uint32_t)text.length : 0);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer))
    if (token_is(token, "$") || token_is(token, "$$"))
      return true;
  return false;
}

/* From the token after the opening brace. TOKEN_END if the conditionals on the way could move the end. */
static Token closing_brace(Lexer *lexer) {
  enum { DEEPEST = 16 };
  int depth = 1, conditionals = 0, depth_before[DEEPEST];
  bool is_keyword = false;
  for (Token token = lexer_next_code(lexer); token.kind != TOKEN_END; token = lexer_next_code(lexer)) {
    if (is_keyword && starts_with(token.text, "if")) {
      if (conditionals == DEEPEST)
        break;
      depth_before[conditionals++] = depth;
    } else if (is_keyword && (starts_with(token.text, "el") || token_is(token, "endif"))) {
      if (!conditionals || depth_before[conditionals - 1] != depth)
        break;
      conditionals -= token_is(token, "endif");
    }
    is_keyword = token.in_directive && token.starts_line;
    if (!token.in_directive && !(depth += token_is(token, "{") - token_is(token, "}")))
      return conditionals ? (Token){0} : token;
  }
  return (Token){0};
}

static Token opening_brace(Lexer *lexer) {
  int depth = 0;
  for (Token token = lexer_next_code(lexer); token.kind != TOKEN_END; token = lexer_next_code(lexer)) {
    depth += token.in_directive ? 0 : token_is(token, "(") - token_is(token, ")");
    if (!token.in_directive && !depth && strchr("{;", *token.text))
      return token_is(token, "{") ? token : (Token){0};
  }
  return (Token){0};
}

/* The opening takes a blank from beside the brace, or from the start of the next line. */
static bool hollow_out(char *text, uint32_t open, uint32_t close) {
  size_t line_end = strspn(text + open + 1, "\r\n");
  bool has_room_after = strspn(text + open + 1 + line_end, " \t") > !line_end;
  if (is_identifier_byte(text[open - 1]) || is_identifier_byte(text[close - 1]) ||
      is_identifier_byte(text[close + 1]))
    return false;
  if (has_room_after) {
    memmove(text + open + 2, text + open + 1, line_end);
    memcpy(text + open, opening, sizeof opening);
  } else if (text[open - 1] == ' ' && text[open - 2] == ')' && !is_identifier_byte(text[open + 1])) {
    memcpy(text + open - 1, opening, sizeof opening);
  } else {
    return false;
  }
  text[close] = closing;
  return true;
}

static void hollow_file(Respelling *respelling, Path path, Bytes text) {
  Job *job = &respelling->job;
  char *changed = arena_strndup(respelling->arena, text.bytes, text.length);
  uint32_t known = job->hollow_bodies.count;
  Lexer lexer = lexer_start(text.bytes, 0, (uint32_t)text.length);
  bool is_template = false;
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    if (token.in_directive)
      continue;
    if (token_is(token, "template"))
      is_template = token_is(lexer_next_code(&lexer), "<") && !token_is(lexer_next_code(&lexer), ">");
    if (is_template && token_is(token, "__global__")) {
      Token open = opening_brace(&lexer), close = open.text ? closing_brace(&lexer) : open;
      if (close.text && hollow_out(changed, open.begin, close.begin))
        PUSH(respelling->arena, job->hollow_bodies, (Span){path, open.begin, close.end, false});
      is_template = false;
    }
    is_template &= !strchr(";{}", *token.text);
  }
  if (job->hollow_bodies.count > known)
    PUSH(respelling->arena, job->hollowed, (UnsavedFile){path, {changed, text.length}});
}

void hollow_kernel_templates(Respelling *respelling, Paths files) {
  Bytes *texts = NEW_ARRAY(respelling->arena, Bytes, files.count);
  bool tests_side = false;
  for (uint32_t i = 0; i < files.count; i++) {
    texts[i].bytes = respelling_read(respelling, files.items[i], &texts[i].length);
    tests_side |= strstr(texts[i].bytes, "__CUDA_ARCH") != NULL;
    if (names_braces(texts[i]))
      return;
  }
  for (uint32_t i = 0; tests_side && i < files.count; i++)
    if (strstr(texts[i].bytes, "__global__") && strstr(texts[i].bytes, "template"))
      hollow_file(respelling, files.items[i], texts[i]);
}

void verify_hollow_bodies(Pass *pass, Spans definitions) {
  Map begins = {0}; /* by where each definition ends */
  EACH_REF (definition, definitions)
    map_put(&pass->scratch, &begins, hash_combine(POINTER_KEY(definition->path), definition->end),
            definition);
  EACH (body, pass->job->hollow_bodies) {
    const Span *definition = map_get(&begins, hash_combine(POINTER_KEY(body.path), body.end));
    if (map_get(&pass->own_files, POINTER_KEY(body.path)) && !is_skipped(pass, body.path, body.begin) &&
        !(definition && definition->begin < body.begin))
      distrust(pass, "body of a kernel in", body.path);
  }
}
