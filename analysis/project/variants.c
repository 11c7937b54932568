#include "analysis/project/variants.h"

#include "analysis/project/guess.h"
#include "analysis/source/lexer.h"
#include "base/strings.h"

/* __CUDA_ARCH__ >= 800, or a test of a feature macro. */
typedef struct {
  const char *bound; /* a number or a macro; NULL for a feature */
  bool counts_equal_as_above, is_equality;
} Test;

typedef struct {
  LIST(Test) tests;
  Map numbers; /* a macro's name -> its text */
} ArchitectureTests;

static bool is_sign(Token token) {
  return token.kind == TOKEN_PUNCTUATION && strchr("<>=!", *token.text);
}

/* `step` is 1 to look after the macro, and -1 to look before it. */
static void read_comparison(Arena *arena, Tokens tokens, int at, int step, ArchitectureTests *file) {
  int end = at + step;
  while (end >= 0 && end < (int)tokens.count && is_sign(tokens.items[end]))
    end += step;
  if (end == at + step || end < 0 || end >= (int)tokens.count)
    return;
  char sign = *tokens.items[step > 0 ? at + 1 : end + 1].text;
  bool is_strict = abs(end - at) == 2;
  PUSH(arena, file->tests,
       (Test){token_text(arena, tokens.items[end]), ((sign == '<') == (step > 0)) == is_strict,
              sign == '=' || sign == '!'});
}

static const ArchitectureTests *tests_in(Project *project, Arena *arena, Map *known, Path path,
                                         bool wants_numbers) {
  Hash key = hash_combine(POINTER_KEY(path), wants_numbers);
  ArchitectureTests *file = map_get(known, key);
  if (file)
    return file;
  map_put(arena, known, key, file = NEW(arena, ArchitectureTests));
  Buffer text = {0};
  Arena scratch = {0};
  bool is_of_use =
      project_read(project, path, &text) && strstr(text.bytes, wants_numbers ? "define" : "__CUDA_ARCH");
  Tokens tokens = is_of_use ? lex_code(&scratch, text.bytes, 0, (uint32_t)text.length) : (Tokens){0};
  for (uint32_t i = 0; i < tokens.count; i++) {
    Token token = tokens.items[i];
    if (wants_numbers && token.kind == TOKEN_NUMBER && i >= 2 && token_is(tokens.items[i - 2], "define"))
      map_put(arena, &file->numbers, token_hash(tokens.items[i - 1]), token_text(arena, token));
    for (int step = -1; token_is(token, "__CUDA_ARCH__") && step < 2; step += 2)
      read_comparison(arena, tokens, (int)i, step, file);
    if (starts_with(token.text, "__CUDA_ARCH_F") || starts_with(token.text, "__CUDA_ARCH_SPECIFIC"))
      PUSH(arena, file->tests, (Test){0});
  }
  arena_release(&scratch);
  buffer_release(&text);
  return file;
}

typedef struct {
  Project *project;
  Arena arena;
  Map known;
  Paths files; /* of the unit in hand */
} Search;

static uint32_t value_of(Search *search, const char *bound) {
  for (uint32_t i = 0; (*bound < '0' || *bound > '9') && i < search->files.count; i++) {
    const ArchitectureTests *file =
        tests_in(search->project, &search->arena, &search->known, search->files.items[i], true);
    const char *number = map_get(&file->numbers, hash_string(bound));
    bound = number ? number : bound;
  }
  return (uint32_t)strtoul(bound, NULL, 10);
}

/* Equal for architectures that pass the same tests. */
static Hash answers_of(Search *search, Architecture architecture) {
  Hash answers = 1;
  uint32_t own = architecture.number * 10;
  EACH (path, search->files) {
    const ArchitectureTests *file = tests_in(search->project, &search->arena, &search->known, path, false);
    EACH (test, file->tests) {
      uint32_t bound = test.bound ? value_of(search, test.bound) : 0;
      bool passes =
          test.is_equality ? own == bound : own > bound || (own == bound && test.counts_equal_as_above);
      answers = hash_combine(answers, test.bound            ? passes
                                      : architecture.suffix ? own + (uint64_t)architecture.suffix
                                                            : 0U);
    }
  }
  return answers;
}

void add_variants(Project *project) {
  Search search = {.project = project};
  uint32_t version = toolkit_version_in_use(&project->toolkit), count = project->units.count;
  for (uint32_t i = 0; i < count; i++) {
    const Unit *unit = project->units.items[i];
    if (unit->language != LANGUAGE_CUDA || unit->architectures.count < 2 || unit->stands_alone)
      continue;
    project->rests_on_sources = true;
    search.files = project_unit_files(&search.arena, project, unit);
    Architectures built = unit_architectures(&search.arena, unit, version);
    Map seen = {0};
    for (uint32_t place = 0; place < built.count; place++)
      if (map_add(&search.arena, &seen, answers_of(&search, built.items[place])) && place) {
        Unit *variant = NEW(&project->arena, Unit);
        *variant = *unit;
        variant->variant = place;
        variant->variant_of = unit;
        PUSH(&project->arena, project->units, variant);
      }
  }
  arena_release(&search.arena);
}
