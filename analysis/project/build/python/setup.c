#include "analysis/project/build/python/setup.h"

#include "analysis/project/build/python/evaluate.h"
#include "base/strings.h"

static const char torch_nvcc_flags[] = "-D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ "
                                       "-D__CUDA_NO_BFLOAT16_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__ "
                                       "--expt-relaxed-constexpr";

static Values listed(const Value *dict, const char *key) {
  const Value *list = dict ? py_lookup(dict, key) : NULL;
  return list && list->kind == VALUE_LIST ? list->items : (Values){0};
}

static void add(Python *python, Words *command, const char *prefix, const Value *value) {
  PUSH(python->arena, *command,
       (Word){arena_printf(python->arena, "%s%s", prefix, py_text(python, value)), value->from});
}

static void add_all(Python *python, Words *command, const char *prefix, Values values) {
  EACH (value, values)
    add(python, command, prefix, value);
}

static bool is_for_torch(const Value *extension) {
  return is_word_in(extension->text, "CUDAExtension CppExtension");
}

static Words command_for(Python *python, const Value *extension, const char *name, const char *source) {
  Arena *arena = python->arena;
  bool is_cuda = is_cuda_source(source);
  const char *start = is_cuda ? "nvcc" : ends_with(source, ".c") ? "cc" : "c++";
  if (is_for_torch(extension))
    start = arena_printf(arena, "%s -DTORCH_API_INCLUDE_EXTENSION_H -DTORCH_EXTENSION_NAME=%s %s", start,
                         strrchr(name, '.') ? strrchr(name, '.') + 1 : name, is_cuda ? torch_nvcc_flags : "");
  Words command = words_from(arena, strings_split(arena, start, " "), extension->from);
  Values macros = listed(extension, "define_macros");
  EACH (macro, macros) {
    Values pair = macro->items;
    if (pair.count == 2 && pair.items[1]->kind != VALUE_NONE)
      add(python, &command, arena_printf(arena, "-D%s=", py_text(python, pair.items[0])), pair.items[1]);
    else if (pair.count)
      add(python, &command, "-D", pair.items[0]);
  }
  add_all(python, &command, "-U", listed(extension, "undef_macros"));
  add_all(python, &command, "-I", listed(extension, "include_dirs"));
  add_all(python, &command, "", listed(extension, "extra_compile_args"));
  Strings keys = strings_split(arena, is_cuda ? "nvcc" : "cxx gcc g++", " ");
  EACH (key, keys)
    add_all(python, &command, "", listed(py_lookup(extension, "extra_compile_args"), key));
  return command;
}

/* Other libraries leave CUDA to a build_ext class of the project's own, which we do not follow. */
static void add_extension(Python *python, const Value *extension) {
  Arena *arena = python->arena;
  const Value *named = py_lookup(extension, "name"), *links_device = py_lookup(extension, "dlink");
  const char *name = named && !py_is_untold(named) ? py_text(python, named) : "extension";
  const Value *arguments = py_lookup(extension, "extra_compile_args");
  Step link = {
      .kind = STEP_SHARED,
      .from = extension->from,
      .output = arena_printf(arena, "%s/%s.%u.so", python->folder, name, python->reader->build.steps.count),
      .target = name,
      .has_gaps = !is_for_torch(extension) || py_lookup(extension, "extra_objects"),
      .links_device = (links_device && py_is_true(links_device)) || py_lookup(extension, "dlink_libraries") ||
                      (arguments && py_lookup(arguments, "nvcc_dlink"))};
  Values sources = listed(extension, "sources");
  EACH (source, sources) {
    const char *path = path_join(arena, python->folder, py_text(python, source));
    link.has_gaps |= is_untold(path);
    if (!is_cuda_source(path) && !is_host_source(path))
      continue;
    Step compile = {.kind = STEP_COMPILE,
                    .from = source->from,
                    .output = arena_printf(arena, "%s%s.o", link.output, path),
                    .target = name,
                    .has_gaps = true,
                    .source = path,
                    .folder = python->folder,
                    .command = command_for(python, extension, name, path)};
    reader_add_step(python->reader, compile);
    PUSH(arena, link.inputs, compile.output);
  }
  reader_add_step(python->reader, link);
}

void read_setup_script(BuildReader *reader, Path file) {
  Python python = {reader, reader->arena, path_folder(reader->arena, file), {file, 1}, {0}};
  const char *text = reader_text(reader, file);
  if (text)
    python_run(&python, text);
  EACH (extension, python.extensions)
    add_extension(&python, extension);
}
