#include "analysis/project/build_hints.h"

#include "analysis/project/build/reader.h"
#include "base/file.h"
#include "base/strings.h"

/* A CMake command, a make rule with its recipe, or a line; lower case, with no comments. */
typedef struct {
  const char *text;
  bool is_conditional;
} Statement;

typedef struct {
  const char *folder;
  LIST(Statement) rdc_statements;
  Strings targets; /* the CMake commands that list a target's sources */
  const char *standard;
  bool builds_cuda, builds_cpp_as_cuda;
  bool compiles_at_run_time; /* with NVRTC, whose options no build file tells */
} BuildText;

struct BuildTexts {
  LIST(BuildText) files;
  bool mentions_rdc;
};

static bool contains_any(const char *text, const char *const *parts) {
  while (*parts && !strstr(text, *parts))
    parts++;
  return *parts != NULL;
}
#define CONTAINS_ANY(text, ...) contains_any(text, (const char *const[]){__VA_ARGS__, NULL})

static Strings words_of(Arena *arena, const char *text) {
  return strings_split(arena, text, " \t\r\n()[]\"',;:=<>\\");
}

static Strings split_statements(Arena *arena, const char *text, bool is_cmake) {
  Strings statements = {0};
  Buffer statement = {0};
  int depth = 0;
  for (const char *at = text; *at; at++) {
    if (*at == '#')
      at += strcspn(at, "\n") - 1;
    else if (*at != '\r')
      buffer_putc(&statement, *at);
    depth += is_cmake ? (*at == '(') - (*at == ')') : 0;
    bool is_continued =
        is_cmake ? depth > 0 : at[1] == '\t' || ends_with(statement.bytes ? statement.bytes : "", "\\\n");
    if (!at[1] || (*at == '\n' && !is_continued))
      PUSH(arena, statements, buffer_finish(&statement, arena));
  }
  return statements;
}

static void read_statements(Arena *arena, Arena *scratch, const char *path, const char *text,
                            BuildText *file) {
  bool is_cmake = ends_with(path, ".cmake") || ends_with(path, ".txt");
  Strings statements = split_statements(scratch, text, is_cmake);
  int conditions = 0;
  EACH (statement, statements) {
    const char *start = statement + strspn(statement, " \t");
    const char *first = arena_strndup(scratch, start, strcspn(start, " \t\n("));
    if (!ends_with(path, ".py"))
      conditions += is_word_in(first, "if ifdef ifndef ifeq ifneq function macro") -
                    is_word_in(first, "endif endfunction endmacro");
    if (is_word_in(first, "add_executable add_library cuda_add_executable cuda_add_library"))
      PUSH(arena, file->targets, arena_strdup(arena, statement));
    if (may_turn_rdc_on(statement))
      PUSH(arena, file->rdc_statements,
           (Statement){arena_strdup(arena, statement), conditions > 0 || string_equal(first, "option")});
    if (CONTAINS_ANY(statement, "c++20", "cpp20", "_standard 20", "_std_20", "c++23", "_standard 23"))
      file->standard = "c++20";
    file->builds_cuda |= CONTAINS_ANY(statement, "nvcc", "cuda", ".cu");
    file->compiles_at_run_time |= CONTAINS_ANY(statement, "nvrtc", "jitify");
    file->builds_cpp_as_cuda |= CONTAINS_ANY(statement, "-x cu", "-x=cu", "language cuda", "language \"cuda",
                                             "cuda_source_property_format") ||
                                (strstr(statement, "<cudacompile include") && !strstr(statement, ".cu\""));
  }
}

BuildTexts *build_texts_read(Project *project) {
  Arena *arena = &project->arena;
  BuildTexts *texts = NEW(arena, BuildTexts);
  EACH (path, project->build_files) {
    Arena scratch = {0};
    const Text *contents = source_find(project->sources, path);
    /* A script tells of a build only if it runs the compiler. */
    if (contents && has_extension(path, ".sh") && !strstr(contents->bytes, "nvcc "))
      continue;
    BuildText file = {.folder = path_folder(arena, path)};
    if (contents)
      read_statements(arena, &scratch, path, fold_case(&scratch, contents->bytes), &file);
    texts->mentions_rdc |= file.rdc_statements.count > 0;
    PUSH(arena, texts->files, file);
    arena_release(&scratch);
  }
  return texts;
}

bool build_texts_mention_rdc(const BuildTexts *texts) {
  return texts->mentions_rdc;
}

static bool names_source(Strings words, const char *name) {
  EACH (word, words)
    if (string_equal(path_name(word), name))
      return true;
  return false;
}

static bool names_particular_files(Strings words) {
  EACH (word, words)
    if ((ends_with(word, ".cu") || ends_with(word, ".o")) && *word != '.' && !strpbrk(word, "%*$"))
      return true;
  return false;
}

static bool applies_to(Arena *arena, const BuildText *file, Statement statement, const char *name) {
  Strings words = words_of(arena, statement.text);
  if (statement.is_conditional || strstr(statement.text, "compilation $") || strstr(statement.text, "rdc=$"))
    return false;
  if (!strstr(words.items[0], "target") && !string_equal(words.items[0], "set_property"))
    return names_source(words, name) || !names_particular_files(words) || strstr(statement.text, "for ");
  EACH (target, file->targets) {
    Strings listed = words_of(arena, target);
    if (listed.count > 1 && strings_contain(words, listed.items[1]) &&
        (file->targets.count == 1 || names_source(listed, name)))
      return true;
  }
  return false;
}

BuildHints build_hints_for(const BuildTexts *texts, Path source) {
  Arena scratch = {0};
  const char *name = fold_case(&scratch, path_name(source));
  BuildHints hints = {.rdc = RDC_UNKNOWN};
  bool is_built = false, may_be_compiled_later = false;
  EACH_REF (file, texts->files) {
    if (!path_inside(file->folder, source))
      continue;
    is_built |= file->builds_cuda;
    may_be_compiled_later |= file->compiles_at_run_time;
    hints.may_be_cuda |= file->builds_cpp_as_cuda;
    hints.standard = file->standard ? file->standard : hints.standard;
    EACH (statement, file->rdc_statements)
      if (applies_to(&scratch, file, statement, name))
        hints.rdc = RDC_ON;
  }
  if (is_built && !texts->mentions_rdc && !may_be_compiled_later)
    hints.rdc = RDC_OFF;
  hints.may_be_cuda |= !is_built;
  hints.is_built = is_built;
  arena_release(&scratch);
  return hints;
}
