#include "analysis/project/build/survey.h"

#include "analysis/project/build/autotools.h"
#include "analysis/project/build/cmake/cmake.h"
#include "analysis/project/build/generated.h"
#include "analysis/project/build/make/make.h"
#include "analysis/project/build/msbuild/msbuild.h"
#include "analysis/project/build/python/setup.h"
#include "analysis/project/patterns.h"
#include "base/file.h"
#include "base/strings.h"

typedef void Read(BuildReader *reader, Path file);

/* The likeliest to be in use on this system comes first. */
static const struct {
  const char *names;
  Read *read;
} systems[] = {
    {"CMakeLists.txt", read_cmake},       {"GNUmakefile makefile Makefile", read_make},
    {"setup.py", read_setup_script},      {"Makefile.am Makefile.in", read_autotools},
    {"Makefile?* makefile?*", read_make}, {"*.sh", read_shell_script},
    {"*.vcxproj", read_msbuild},
};

typedef struct {
  Project *project;
  Arena *arena;
  Map read;    /* the build files so far */
  Map claimed; /* the CUDA sources that earlier systems compile */
  Map built;   /* those, and this system's so far */
} Survey;

static size_t system_of(Arena *arena, Path file) {
  for (size_t i = 0; i < COUNT_OF(systems); i++) {
    Strings patterns = strings_split(arena, systems[i].names, " ");
    EACH (pattern, patterns)
      if (name_fits(path_name(file), pattern))
        return i;
  }
  return COUNT_OF(systems);
}

static Build read_one(const Survey *survey, Arena *arena, Read *read, Path file, Strings choices) {
  BuildReader reader = {.arena = arena, .project = survey->project, .choices = choices};
  read(&reader, file);
  return reader.build;
}

static bool compiles_cuda(const Step *step) {
  return step->kind == STEP_COMPILE && is_cuda_source(step->source);
}

static Hash compile_key(const Step *step) {
  Hash key = hash_string(step->source);
  EACH (word, step->command)
    key = hash_combine(key, hash_string(word.text));
  return key;
}

/* It compiles more CUDA sources, and the same ones in the same way. */
static bool builds_more(Arena *arena, Build tried, Build before) {
  Map commands = {0}, sources = {0};
  bool has_default = false, has_new = false;
  EACH_REF (step, tried.steps)
    if (compiles_cuda(step))
      map_add(arena, &commands, compile_key(step));
  EACH_REF (step, before.steps)
    if (compiles_cuda(step) && !step->is_optional) {
      has_default = true;
      if (!map_get(&commands, compile_key(step)))
        return false;
    }
  EACH_REF (step, before.steps)
    if (compiles_cuda(step) && (has_default || !step->is_optional))
      map_add(arena, &sources, hash_string(step->source));
  EACH_REF (step, tried.steps)
    has_new |= compiles_cuda(step) && !step->is_optional && !map_get(&sources, hash_string(step->source));
  return has_new;
}

static bool leaves_cuda_out(const Survey *survey, Path file, Build build) {
  Map compiled = {0};
  EACH_REF (step, build.steps)
    if (compiles_cuda(step) && !step->is_optional)
      map_add(survey->arena, &compiled, hash_string(step->source));
  /* One that compiles none may lie apart from its sources, as build/linux/Makefile does. */
  const char *folder = compiled.count ? path_folder(survey->arena, file) : survey->project->root;
  EACH (path, survey->project->files)
    if (is_cuda_source(path) && path_inside(folder, path) && !map_get(&compiled, hash_string(path)) &&
        !map_get(&survey->built, POINTER_KEY(path)))
      return true;
  return false;
}

static const char *next_switch(Arena *arena, Build build, Strings tried) {
  static const char *const signs[] = {"cuda", "gpu",     "nv",     "every package",
                                      "test", "example", "sample", "bench"};
  for (size_t i = 0; i < COUNT_OF(signs); i++)
    EACH (choice, build.switches)
      if (strstr(fold_case(arena, choice), signs[i]) && !strings_contain(tried, choice))
        return choice;
  return NULL;
}

/* CUDA is often an option that is off. The switches are tried one at a time, the likeliest first. */
static Build read_with_cuda(const Survey *survey, Read *read, Path file) {
  enum { MOST_TRIES = 10 };
  Strings choices = {0}, tried = {0};
  Build build = read_one(survey, survey->arena, read, file, choices);
  for (const char *choice; tried.count < MOST_TRIES && !build.is_cut_short &&
                           leaves_cuda_out(survey, file, build) &&
                           (choice = next_switch(survey->arena, build, tried));) {
    Arena trial = {0};
    PUSH(survey->arena, tried, choice);
    PUSH(survey->arena, choices, choice);
    Build other = read_one(survey, &trial, read, file, choices);
    if (!other.is_cut_short && builds_more(&trial, other, build))
      build = read_one(survey, survey->arena, read, file, choices);
    else
      choices.count--;
    arena_release(&trial);
  }
  build.switches = choices;
  return build;
}

/* A step that is dropped keeps its place and loses its source, so a link that needs it has a gap. False if
 * the build is mostly another way to build what an earlier system does. */
static bool drop_repeats(Survey *survey, Build *build) {
  Map own = {0};
  int balance = 0;
  EACH_REF (step, build->steps)
    if (compiles_cuda(step) && !is_untold(step->source))
      balance += map_get(&survey->claimed, POINTER_KEY(file_find("/", step->source))) ? -1 : 1;
  if (survey->claimed.count && balance <= 0)
    return false;
  EACH_REF (step, build->steps) {
    Path source =
        step->kind == STEP_COMPILE && !is_untold(step->source) ? file_find("/", step->source) : NULL;
    bool is_repeat = map_get(&survey->claimed, POINTER_KEY(source)) ||
                     (step->is_optional && map_get(&own, POINTER_KEY(source)));
    step->source = is_repeat ? NULL : source;
    map_add(survey->arena, &own, POINTER_KEY(source));
    if (source && is_cuda_source(source))
      map_add(survey->arena, &survey->built, POINTER_KEY(source));
  }
  return true;
}

static int shallowest_first(const void *a, const void *b) {
  Path one = *(const Path *)a, other = *(const Path *)b;
  int order = ORDER(path_distance("/", one), path_distance("/", other));
  return order ? order : strcmp(one, other);
}

/* One that configures nothing by itself is a part of a build that did not get there. */
static bool is_fragment(const Survey *survey, Path file, Read *read) {
  const char *folder = path_folder(survey->arena, file);
  if (read == read_make)
    return file_exists(path_join(survey->arena, folder, "CMakeCache.txt")) ||
           has_extension(file, ".win .hip .inc .config");
  return read == read_cmake && !string_equal(folder, survey->project->root) &&
         !strstr(replace_all(survey->arena,
                             fold_case(survey->arena, source_text(survey->project->sources, file)->bytes),
                             " ", ""),
                 "project(");
}

Builds read_builds(Project *project, Arena *arena) {
  enum { MOST_RUNAWAYS = 3 };
  Survey survey = {.project = project, .arena = arena};
  Paths files[COUNT_OF(systems) + 1] = {0};
  Builds builds = {0};
  int runaways = 0;
  EACH (file, project->build_files) {
    size_t system = system_of(arena, file);
    PUSH(arena, files[system], file);
  }
  for (size_t system = 0; system < COUNT_OF(systems); system++) {
    SORT(files[system], shallowest_first);
    EACH (file, files[system]) {
      if (runaways == MOST_RUNAWAYS || map_get(&survey.read, POINTER_KEY(file)) ||
          is_fragment(&survey, file, systems[system].read))
        continue;
      Build build = read_with_cuda(&survey, systems[system].read, file);
      EACH (path, build.files)
        map_add(arena, &survey.read, POINTER_KEY(path));
      runaways += build.is_cut_short;
      if (build.is_cut_short)
        PUSH(&project->arena, project->warnings,
             arena_printf(&project->arena, "%s loops or is too large to follow, so its options are guessed",
                          path_display(project->root, file)));
      else if (drop_repeats(&survey, &build))
        PUSH(arena, builds, build);
    }
    MAP_EACH (entry, &survey.built)
      map_add(arena, &survey.claimed, entry->key);
  }
  return builds;
}

Build read_generated_links(Project *project, Arena *arena) {
  BuildReader reader = {.arena = arena, .project = project, .reads_from_disk = true};
  const char *folder = path_folder(arena, project->database);
  Strings configurations = reader_glob(&reader, folder, "build-*.ninja");
  if (!configurations.count)
    PUSH(arena, configurations, path_join(arena, folder, "build.ninja"));
  EACH (file, configurations)
    read_ninja(&reader, path_intern(file));
  Map seen = {0};
  EACH (unit, project->units)
    for (int is_host = 0; unit->target_folder && is_host < 2; is_host++) {
      Path script =
          path_intern(arena_printf(arena, "%s/%slink.txt", unit->target_folder, is_host ? "" : "d"));
      if (map_add(arena, &seen, POINTER_KEY(script)))
        read_link_script(&reader, script);
    }
  return reader.build.is_cut_short ? (Build){0} : reader.build;
}
