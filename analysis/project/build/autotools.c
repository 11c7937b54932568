#include "analysis/project/build/autotools.h"

#include "analysis/project/build/make/make.h"
#include "analysis/project/build/make/text.h"
#include "analysis/project/build/regex.h"
#include "analysis/project/libraries.h"
#include "base/strings.h"

/* The arguments of each use of a macro that starts a line, and so most likely lies in no condition. */
static Strings arguments_of(BuildReader *reader, const char *script, const char *macro) {
  Strings calls = regex_find_all(reader, arena_printf(reader->arena, "(?m)^%s\\(\\K[^)]*", macro), script);
  EACH_REF (call, calls)
    *call = regex_replace(reader, "[][]|\\s+(?=,)|(?<=,)\\s+", "", *call);
  return calls;
}

static const char *header_text(BuildReader *reader, const char *script) {
  Arena *arena = reader->arena;
  Buffer text = {0};
  Strings starts = arguments_of(reader, script, "AC_INIT"),
          defines = arguments_of(reader, script, "AC_DEFINE");
  Strings package = strings_split(arena, starts.count ? starts.items[0] : "", ",\"\n");
  Strings names = strings_split(arena,
                                "PACKAGE PACKAGE_NAME PACKAGE_TARNAME PACKAGE_STRING PACKAGE_URL "
                                "PACKAGE_BUGREPORT PACKAGE_VERSION VERSION",
                                " ");
  EACH (name, names)
    buffer_printf(&text, "#define %s \"%s\"\n", name,
                  package.count > 1 ? package.items[ends_with(name, "VERSION")] : "");
  EACH (define, defines) {
    Strings parts = strings_split(arena, define, ",");
    if (parts.count)
      buffer_printf(&text, "#define %s %s\n", parts.items[0], parts.count > 1 ? parts.items[1] : "1");
  }
  Strings checks = arguments_of(reader, script, "AC_CHECK_HEADERS");
  PUSH(arena, checks,
       "alloca.h inttypes.h stdint.h stdlib.h string.h strings.h sys/stat.h sys/types.h unistd.h");
  EACH (check, checks) {
    Strings headers = make_words(arena, arena_strndup(arena, check, strcspn(check, ",")));
    EACH (header, headers)
      if (reader_spend(reader, 1 << 16) && installed_header_folder(reader->project, header))
        buffer_printf(&text, "#define HAVE_%s 1\n",
                      regex_replace(reader, "\\W", "_", upper_case(arena, header)));
  }
  buffer_puts(&text, "#define STDC_HEADERS 1\n");
  return buffer_finish(&text, arena);
}

/* Of a variable that configure sets in several branches, the first value is taken. */
static void substitute(Makefile *makefile, const char *script, const char *top, const char *folder) {
  MakeState *state = &makefile->state;
  script = regex_replace(state->reader, "\\$(srcdir\\b|\\{srcdir\\})", ".", script);
  Strings assignments = regex_find_all(state->reader, "(?m)^[ \\t]*\\K\\w+=[^\\n$`]*$", script);
  EACH (assignment, assignments)
    make_assign(state, &state->global, arena_strndup(state->arena, assignment, strcspn(assignment, "=")),
                "?=", replace_all(state->arena, strchr(assignment, '=') + 1, "\"", ""), SET_BY_FILE);
  const char *const given[][2] = {
      {"top_srcdir", top},    {"top_builddir", top},      {"abs_top_srcdir", top},   {"srcdir", "."},
      {"abs_srcdir", folder}, {"abs_builddir", folder},   {"abs_top_builddir", top}, {"builddir", "."},
      {"NVCC", "nvcc"},       {"DEFS", "-DHAVE_CONFIG_H"}};
  for (size_t i = 0; i < COUNT_OF(given); i++)
    make_bind(state, &state->global, given[i][0], given[i][1]);
}

/* The rules that automake writes for each program and library. Libtool's part is left untold. */
static void add_products(Makefile *makefile, Path file) {
  MakeState *state = &makefile->state;
  Strings lists = state->names;
  EACH (list, lists) {
    bool is_program = ends_with(list, "_PROGRAMS");
    Strings products =
        make_words(state->arena, is_program || ends_with(list, "LIBRARIES") ? make_value(state, list) : "");
    EACH (product, products) {
      const char *rules =
          "P: $(addsuffix .o,$(basename $(filter %.c %.cc %.cpp %.cu,$(N_SOURCES)))); LINKER $^ " UNTOLD
          " $(N_LDADD)\n"
          "P: CPPFLAGS += $(DEFS) -I. -I$(top_builddir) $(INCLUDES) $(AM_CPPFLAGS) $(N_CPPFLAGS)\n"
          "P: CXXFLAGS += $(AM_CXXFLAGS) $(N_CXXFLAGS)\n"
          "P: CFLAGS += $(AM_CFLAGS) $(N_CFLAGS)\n"
          "all: P\n";
      const char *canonical = regex_replace(state->reader, "\\W", "_", product);
      rules = replace_all(state->arena, rules, "LINKER", is_program ? "$(CXX) -o $@" : "$(AR) rc $@");
      rules = replace_all(state->arena, regex_replace(state->reader, "\\bP\\b", product, rules), "$(N_",
                          arena_printf(state->arena, "$(%s_", canonical));
      state->place = (Provenance){file, 1};
      state->evaluate(state, rules);
    }
  }
}

void read_autotools(BuildReader *reader, Path file) {
  Arena *arena = reader->arena;
  const char *folder = path_folder(arena, file), *top = folder, *text = reader_text(reader, file), *script;
  while (!(script = reader_text(reader, path_join(arena, top, "configure.ac"))) &&
         path_inside(reader->project->root, top) && top[1])
    top = path_folder(arena, top);
  if (!text || !script)
    return;
  Strings headers = arguments_of(reader, script, "A[CM]_CONFIG_HEADERS?");
  if (headers.count)
    reader_generate(
        reader,
        path_join(arena, top, arena_strndup(arena, headers.items[0], strcspn(headers.items[0], ": ,"))),
        header_text(reader, script));
  /* `CXX = @CXX@` only passes on what configure found. */
  text = regex_replace(reader, "(?m)^(\\w+)[ \\t]*=[ \\t]*@\\1@[ \\t]*$", "", text);
  text = regex_replace(reader, "@(\\w+)@", "$(\\1)", text);
  text = regex_replace(reader, "(?m)^if[ \\t]+!", "ifndef ", text);
  text = regex_replace(reader, "(?m)^if[ \\t]+", "ifdef ", text);
  Makefile *makefile = make_start(reader, folder);
  makefile->state.place = (Provenance){file, 1};
  substitute(makefile, script, top, folder);
  make_bind(&makefile->state, &makefile->state.global, ".DEFAULT_GOAL", "all");
  makefile_read_text(makefile, text, (Provenance){file, 1});
  add_products(makefile, file);
  reader_doubt(reader, text);
  reader_doubt(reader, script);
  make_everything(makefile);
}
