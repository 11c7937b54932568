#include "protocol/report/baseline.h"

#include "analysis/project/json_file.h"
#include "analysis/source/lexer.h"
#include "base/strings.h"
#include "protocol/lsp/fields.h"

enum { MARK_COUNT = sizeof(Landmarks) / sizeof(uint16_t), MARK_DIGITS = 4 };

static const char *short_name(const char *symbol) {
  const char *colon = symbol ? strrchr(symbol, ':') : NULL;
  return colon ? colon + 1 : symbol ? symbol : "";
}

/* 0 if the line holds no code. A NULL `blank` stands for every name. */
static uint16_t line_mark(const Text *text, uint32_t line, const char *blank) {
  Lexer lexer = lexer_start(text->bytes, text_line_start(text, line), text_line_end(text, line));
  Hash hash = 0;
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer)) {
    bool is_blank = token.kind == TOKEN_IDENTIFIER && (!blank || token_is(token, blank));
    hash = hash_combine(hash, is_blank ? 1 : token_hash(token));
  }
  return hash ? (uint16_t)(hash % UINT16_MAX + 1) : 0;
}

static Landmarks landmarks_of(Sources *sources, const Finding *finding) {
  const Text *text = source_text(sources, finding->span.path);
  const char *name = short_name(finding->symbol);
  uint32_t line = text_line_of(text, finding->span.begin), above = 0, below = 0;
  Landmarks marks = {.line = line_mark(text, line, name), .shape = line_mark(text, line, NULL)};
  for (uint32_t at = line; at-- > 0 && above < LINES_AROUND;) {
    marks.above[above] = line_mark(text, at, name);
    above += marks.above[above] != 0;
  }
  for (uint32_t at = line + 1; at < text->line_starts.count && below < LINES_AROUND; at++) {
    marks.below[below] = line_mark(text, at, name);
    below += marks.below[below] != 0;
  }
  for (uint32_t at = line + 1; at-- > 0 && !marks.heading;)
    marks.heading =
        is_identifier_byte(text->bytes[text_line_start(text, at)]) ? line_mark(text, at, name) : 0;
  return marks;
}

const char *finding_context(Arena *arena, Sources *sources, const Finding *finding) {
  Landmarks landmarks = landmarks_of(sources, finding);
  uint16_t marks[MARK_COUNT];
  memcpy(marks, &landmarks, sizeof marks);
  Buffer text = {0};
  for (size_t i = 0; i < MARK_COUNT; i++)
    buffer_printf(&text, "%0*x", MARK_DIGITS, marks[i]);
  return buffer_finish(&text, arena);
}

static Landmarks parse_context(Arena *arena, const char *context) {
  enum { HEXADECIMAL = 16 };
  uint16_t marks[MARK_COUNT] = {0};
  for (size_t i = 0; context && strlen(context) == (size_t)MARK_COUNT * MARK_DIGITS && i < MARK_COUNT; i++)
    marks[i] =
        (uint16_t)strtoul(arena_strndup(arena, context + i * MARK_DIGITS, MARK_DIGITS), NULL, HEXADECIMAL);
  Landmarks landmarks;
  memcpy(&landmarks, marks, sizeof marks);
  return landmarks;
}

Baseline baseline_of(Arena *arena, const Analysis *analysis) {
  Baseline baseline = {.incomplete = analysis_incomplete(arena, analysis)};
  EACH_REF (unit, baseline.incomplete)
    unit->reason = arena_strdup(arena, unit->reason);
  EACH (finding, analysis->findings)
    PUSH(arena, baseline.findings,
         (OldFinding){finding->rule->name, arena_strdup(arena, finding->symbol ? finding->symbol : ""),
                      finding->span.path, landmarks_of(analysis->sources, finding)});
  return baseline;
}

static const char *copy_of_field(Arena *arena, const cJSON *item, const char *key) {
  return arena_strdup(arena, field_string(item, key) ? field_string(item, key) : "");
}

static Path path_of(Arena *arena, Path root, const cJSON *item) {
  return path_intern(path_join(arena, root, copy_of_field(arena, item, "path")));
}

bool baseline_load(Arena *arena, const char *report, Path root, Baseline *baseline, Error *error) {
  Error cause = {0};
  cJSON *json = json_file_read(report, NULL, &cause);
  const cJSON *findings = field_array(json, "diagnostics"), *units = field_array(json, "units.incomplete"),
              *item;
  bool is_report = findings && units;
  if (!is_report)
    fail(error, "%s; a baseline is what 'cudalens check --format json' prints",
         json ? arena_printf(arena, "%s is no report", report) : cause.message);
  cJSON_ArrayForEach (item, findings)
    PUSH(arena, baseline->findings,
         (OldFinding){copy_of_field(arena, item, "rule"), copy_of_field(arena, item, "symbol"),
                      path_of(arena, root, item), parse_context(arena, field_string(item, "context"))});
  cJSON_ArrayForEach (item, units)
    PUSH(arena, baseline->incomplete,
         (IncompleteUnit){path_of(arena, root, item), copy_of_field(arena, item, "reason")});
  cJSON_Delete(json);
  error_release(&cause);
  return is_report;
}

/* It may have been renamed. A revision that lacks a file shows it as empty. */
static bool is_gone(Sources *sources, Path path) {
  return source_text(sources, path)->length == 0;
}

static bool is_written_in(const Text *text, const char *name) {
  Lexer lexer = lexer_start(text->bytes, 0, text->length);
  for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END; token = lexer_next_code(&lexer))
    if (token_is(token, name))
      return true;
  return false;
}

static bool is_declared_for(const Analysis *analysis, Path path, const char *name) {
  EACH (parsed, analysis->units) {
    if (!parsed->facts || !facts_file(parsed->facts, path))
      continue;
    EACH (variable, parsed->facts->variables)
      if (string_equal(short_name(variable->name), name))
        return true;
    EACH (function, parsed->facts->functions)
      if (string_equal(short_name(function->name), name))
        return true;
  }
  return false;
}

static bool was_renamed(const Analysis *analysis, const OldFinding *old, Path path, const Landmarks *now) {
  const char *name = short_name(old->symbol);
  if (old->landmarks.line == now->line)
    return !is_declared_for(analysis, path, name);
  return old->landmarks.shape == now->shape && !is_written_in(source_text(analysis->sources, path), name);
}

/* 0 if they cannot be one finding. */
static int likeness(const Analysis *analysis, const OldFinding *old, const Finding *finding,
                    const Landmarks *now) {
  enum { SAME_HEADING = 4, SAME_FILE = 16, SAME_LINE = 32, SAME_SYMBOL = 64 };
  bool is_same_symbol = string_equal(old->symbol, finding->symbol ? finding->symbol : "");
  bool is_same_file = old->path == finding->span.path;
  if (!string_equal(old->rule, finding->rule->name) ||
      (!is_same_file && !is_gone(analysis->sources, old->path)) ||
      (!is_same_symbol && !was_renamed(analysis, old, finding->span.path, now)))
    return 0;
  const Landmarks *then = &old->landmarks;
  int score = 1 + SAME_SYMBOL * is_same_symbol + SAME_LINE * (then->line == now->line) +
              SAME_FILE * is_same_file + SAME_HEADING * (then->heading == now->heading);
  for (size_t i = 0; i < LINES_AROUND && now->above[i] && then->above[i] == now->above[i]; i++)
    score++;
  for (size_t i = 0; i < LINES_AROUND && now->below[i] && then->below[i] == now->below[i]; i++)
    score++;
  return score;
}

typedef struct {
  int likeness;
  uint32_t old, now;
} Pair;

static int compare_pairs(const void *left, const void *right) {
  const Pair *a = left, *b = right;
  int order = ORDER(b->likeness, a->likeness);
  order = order ? order : ORDER(a->now, b->now);
  return order ? order : ORDER(a->old, b->old);
}

typedef struct {
  bool *old, *now;
} Matched;

/* The most alike are paired first, so of two equal lines the one in new surroundings is left over. */
static Matched match(Arena *arena, const Baseline *baseline, const Analysis *analysis, Findings findings) {
  Arena scratch = {0};
  Matched matched = {NEW_ARRAY(arena, bool, baseline->findings.count),
                     NEW_ARRAY(arena, bool, findings.count)};
  LIST(Pair) pairs = {0};
  for (uint32_t now = 0; baseline->findings.count && now < findings.count; now++) {
    Landmarks landmarks = landmarks_of(analysis->sources, findings.items[now]);
    for (uint32_t old = 0; old < baseline->findings.count; old++) {
      Pair pair = {likeness(analysis, &baseline->findings.items[old], findings.items[now], &landmarks), old,
                   now};
      if (pair.likeness)
        PUSH(&scratch, pairs, pair);
    }
  }
  SORT(pairs, compare_pairs);
  EACH (pair, pairs)
    if (!matched.old[pair.old] && !matched.now[pair.now])
      matched.old[pair.old] = matched.now[pair.now] = true;
  arena_release(&scratch);
  return matched;
}

Findings new_findings(Arena *arena, const Baseline *baseline, const Analysis *analysis) {
  Matched matched = match(arena, baseline, analysis, analysis->findings);
  Findings fresh = {0};
  for (uint32_t i = 0; i < analysis->findings.count; i++)
    if (!matched.now[i])
      PUSH(arena, fresh, analysis->findings.items[i]);
  return fresh;
}

void baseline_forget(Arena *arena, Baseline *baseline, const Analysis *analysis, Findings findings) {
  Matched matched = match(arena, baseline, analysis, findings);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < baseline->findings.count; i++)
    if (!matched.old[i])
      baseline->findings.items[kept++] = baseline->findings.items[i];
  baseline->findings.count = kept;
}

/* A reason may start with a place. */
static const char *cause_of(const char *reason) {
  const char *cause = strstr(reason, ": ");
  return cause ? cause : reason;
}

bool was_incomplete(const Baseline *baseline, Sources *sources, IncompleteUnit unit) {
  EACH (old, baseline->incomplete)
    if (old.path == unit.path ||
        (string_equal(cause_of(old.reason), cause_of(unit.reason)) && is_gone(sources, old.path)))
      return true;
  return false;
}
