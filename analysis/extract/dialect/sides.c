#include "analysis/extract/dialect/sides.h"
#include "base/strings.h"

static bool tests_side(Token token) {
  return starts_with(token.text, "__CUDA_ARCH") || starts_with(token.text, "NV_IS_") ||
         starts_with(token.text, "NV_PROVIDES_");
}

static bool is_inside_body(const Names *names, Span region) {
  const char *text = pass_text(names->pass, region.path).bytes;
  EACH (definition, names->definitions)
    if (span_contains(definition, region) &&
        memchr(text + definition.begin, '{', region.begin - definition.begin))
      return true;
  return false;
}

static bool is_inert(const Names *names, Span region) {
  const char *weighty_words = "static extern struct class union this error define undef include __shared__";
  Lexer lexer = lexer_start(pass_text(names->pass, region.path).bytes, region.begin, region.end);
  bool is_condition = false;
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    is_condition = token.in_directive && !token.starts_line &&
                   (is_condition || token_is(token, "if") || token_is(token, "elif"));
    if (token.kind == TOKEN_IDENTIFIER && !is_condition &&
        (map_get(&names->weighty_names, token_hash(token)) ||
         is_word_in(token_text(&names->pass->scratch, token), weighty_words)))
      return false;
  }
  return is_inside_body(names, region);
}

/* The conditionals that test the side, each whole. */
static Spans regions_in(Pass *pass, Path path) {
  typedef struct {
    uint32_t begin;
    bool tests_side;
  } Open;
  LIST(Open) open = {0};
  Spans regions = {0};
  Directives directives = pass_directives(pass, path);
  EACH_REF (directive, directives) {
    if (directive_opens(directive))
      PUSH(&pass->scratch, open, (Open){.begin = directive->begin});
    if (!open.count)
      continue;
    if (directive_tests(directive))
      EACH (word, directive->words)
        LAST(open).tests_side |= tests_side(word);
    if (directive_closes(directive) && open.items[--open.count].tests_side)
      PUSH(&pass->scratch, regions,
           (Span){.path = path, .begin = open.items[open.count].begin, .end = directive->end});
  }
  return regions;
}

static bool file_depends_on_side(const Names *names, Path path, Spans *inert_regions) {
  Pass *pass = names->pass;
  Bytes text = pass_text(pass, path);
  if (!memmem(text.bytes, text.length, "__CUDA_ARCH", 11) && !memmem(text.bytes, text.length, "NV_I", 4))
    return false;
  Spans regions = regions_in(pass, path);
  Lexer lexer = lexer_start(text.bytes, 0, (uint32_t)text.length);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    if (!tests_side(token))
      continue;
    Span around = {.path = path, .begin = token.begin, .end = token.end};
    bool is_tested = false;
    EACH (region, regions)
      if (span_contains(region, around)) {
        around = region;
        is_tested = true;
      }
    if (is_skipped(pass, path, around.begin))
      continue;
    if (!is_tested || !is_inert(names, around))
      return true;
    PUSH(&pass->scratch, *inert_regions, around);
  }
  return false;
}

/* NV_IF_TARGET has made its choice by the time that its header is precompiled. */
static bool asks_library_for_side(const Names *names, Path path) {
  Bytes text = pass_text(names->pass, path);
  return (memmem(text.bytes, text.length, "NV_IS_", 6) ||
          memmem(text.bytes, text.length, "NV_PROVIDES_", 12)) &&
         file_depends_on_side(names, path, &(Spans){0});
}

DevicePass device_pass_for(const Names *names) {
  DevicePass device = {.must_be_real = names->pass->job->unit.layout_flags.count > 0};
  EACH (path, names->pass->files)
    device.must_be_real = device.must_be_real || asks_library_for_side(names, path);
  device.is_needed = device.must_be_real;
  EACH (path, names->pass->files)
    device.is_needed = device.is_needed || file_depends_on_side(names, path, &device.inert_regions);
  if (device.is_needed)
    device.inert_regions.count = 0;
  return device;
}
