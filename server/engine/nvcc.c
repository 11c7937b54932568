#include "server/engine/nvcc.h"

#include "analysis/ide/costs/outputs.h"
#include "analysis/project/job.h"
#include "base/child.h"
#include "base/platform.h"
#include "base/strings.h"
#include "base/temporary.h"

#include <unistd.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_=.+-"

struct Compilation {
  Arena arena;
  CompilationOptions options; /* but for the project and the unit */
  Path folder, root;
  Paths linked; /* see Project */
  Strings arguments;
  Buffer source;
  uint32_t link_count;
  Child *child;
  Compiled compiled;
};

Nvcc nvcc_find(const char *cuda_path, Path root) {
  Arena scratch = {0};
  Toolkit toolkit = {0};
  toolkit_find(&scratch, cuda_path, NULL, (Paths){0}, &toolkit, NULL);
  Path program =
      toolkit.root ? file_resolve(path_join(&scratch, toolkit.root, "bin/nvcc" PROGRAM_SUFFIX)) : NULL;
  Nvcc nvcc = {0};
  if (program && file_exists(program) && (cuda_path || !path_inside(root, program))) {
    Path beside = file_resolve(path_join(&scratch, toolkit.root, "bin/nvdisasm" PROGRAM_SUFFIX));
    nvcc = (Nvcc){program, file_exists(beside) ? beside : program_on_path("nvdisasm"), toolkit.version};
  }
  arena_release(&scratch);
  return nvcc;
}

static void add(Compilation *compilation, const char *argument) {
  PUSH(&compilation->arena, compilation->arguments, arena_strdup(&compilation->arena, argument));
}

static const char *link_to(Compilation *compilation, const char *folder) {
  const char *name =
      arena_printf(&compilation->arena, "%s/link%u", compilation->folder, compilation->link_count++);
  uv_fs_t request;
  uv_fs_symlink(NULL, &request, folder, name, UV_FS_SYMLINK_JUNCTION, NULL);
  uv_fs_req_cleanup(&request);
  return name;
}

static bool include_file(Compilation *compilation, Path path, Error *error) {
  if (strpbrk(path_name(path), "\"\r\n"))
    return fail(error, "nvcc cannot be given a file named %s", path_name(path));
  buffer_printf(&compilation->source, "#include \"%s/%s\"\n",
                link_to(compilation, path_folder(&compilation->arena, path)), path_name(path));
  return true;
}

static void add_macros(Compilation *compilation, const Unit *unit) {
  bool is_plain = true;
  EACH (macro, unit->macros) {
    const char *name = macro + strlen("-D"), *value = strchr(name, '=');
    /* Those after one that goes in the file follow it there, to keep their order. */
    is_plain = is_plain && !macro[strspn(macro, PLAIN)];
    if (starts_with(name, "__CUDACC_") || strpbrk(macro, "\r\n"))
      continue;
    if (is_plain || (configures_libraries(macro) && !macro[strspn(macro, PLAIN)]))
      add(compilation, macro);
    else if (macro[1] == 'U')
      buffer_printf(&compilation->source, "#undef %s\n", name);
    else
      buffer_printf(&compilation->source, "#define %.*s %s\n", (int)strcspn(name, "="), name,
                    value ? value + 1 : "1");
  }
}

/* The headers that the build would write come after the real ones of the same folder. */
static void add_folders(Compilation *compilation, const Unit *unit, const char *option, Paths folders) {
  Arena *arena = &compilation->arena;
  EACH (folder, folders) {
    /* Another toolkit's headers would not suit this nvcc. */
    if (file_exists(path_join(arena, folder, "crt/host_defines.h")) || string_equal(folder, "/usr/include"))
      continue;
    add(compilation, option);
    add(compilation, link_to(compilation, folder));
    EACH (file, unit->generated)
      if (path_inside(folder, file.path)) {
        const char *copy = path_join(arena, path_join(arena, compilation->folder, "generated"),
                                     path_inside(folder, file.path));
        folder_create(path_folder(arena, copy), NULL);
        file_write(copy, file.text, strlen(file.text), NULL);
      }
  }
}

static bool prepare(Compilation *compilation, const Unit *unit, Error *error) {
  Arena *arena = &compilation->arena;
  add(compilation, compilation->options.nvcc.program);
  Strings words = strings_split(
      arena,
      arena_printf(arena, "unit.cu -cubin --keep -w -lineinfo -Xptxas -v -arch=%s -std=%s -rdc=%s%s%s",
                   architecture_name(arena, compilation->options.architecture), unit_standard(unit),
                   compilation->options.has_rdc ? "true" : "false",
                   unit->has_relaxed_constexpr ? " --expt-relaxed-constexpr" : "",
                   unit->has_extended_lambda ? " --extended-lambda" : ""),
      " ");
  EACH (word, words)
    add(compilation, word);
  EACH (option, unit->code_options)
    add(compilation, option);
  if (unit->has_openmp)
    add(compilation, "-Xcompiler=-fopenmp");
  add_macros(compilation, unit);
  add_folders(compilation, unit, "-I", unit->quote_folders);
  add_folders(compilation, unit, "-I", unit->include_folders);
  add_folders(compilation, unit, "-isystem", unit->system_folders);
  add_folders(compilation, unit, "-isystem", unit->last_folders);
  add(compilation, "-Igenerated");
  EACH (header, unit->forced_includes)
    if (!include_file(compilation, header, error))
      return false;
  return include_file(compilation, unit->path, error) &&
         file_write(path_join(arena, compilation->folder, "unit.cu"), compilation->source.bytes,
                    compilation->source.length, error);
}

static void release(Compilation *compilation) {
  temporary_folder_remove(compilation->folder);
  buffer_release(&compilation->source);
  arena_release(&compilation->arena);
  free(compilation);
}

static void finish(Compilation *compilation) {
  compilation->options.on_end(compilation->options.owner, &compilation->compiled);
  release(compilation);
}

static void run(Compilation *compilation, const char *const *arguments, const char *input,
                OnChildEnd *on_end) {
  Arena *arena = &compilation->arena;
  Strings environment = {0};
  /* The unit's options hold those of the NVCC_ variables already. */
  for (char **variable = environ; *variable; variable++)
    if (!starts_with(*variable, "TMPDIR=") && !starts_with(*variable, "NVCC_PREPEND_FLAGS=") &&
        !starts_with(*variable, "NVCC_APPEND_FLAGS="))
      PUSH(arena, environment, *variable);
  PUSH(arena, environment, arena_printf(arena, "TMPDIR=%s", compilation->folder));
  PUSH(arena, environment, NULL);
  compilation->child = child_start(uv_default_loop(), (ChildOptions){compilation->folder,
                                                                     arguments,
                                                                     environment.items,
                                                                     {input, strlen(input)},
                                                                     true,
                                                                     on_end,
                                                                     compilation});
}

static void on_disassembled(void *owner, const ChildResult *result) {
  Compilation *compilation = owner;
  read_sass(&compilation->arena, result->output.bytes, &compilation->compiled);
  finish(compilation);
}

static void on_demangled(void *owner, const ChildResult *result) {
  Compilation *compilation = owner;
  Path disassembler = compilation->options.nvcc.disassembler;
  read_demangled_names(&compilation->arena, result->output.bytes, &compilation->compiled);
  if (compilation->options.keeps_listings && disassembler)
    run(compilation,
        (const char *[]){disassembler, "--print-code", "--print-line-info-inline", "unit.cubin", NULL}, "",
        on_disassembled);
  else
    finish(compilation);
}

/* The first error, with the workspace's own path in place of our link. */
static const char *failure_in(Arena *arena, const char *errors) {
  Strings lines = strings_split(arena, errors, "\n");
  EACH (line, lines)
    if (strstr(line, "error") || strstr(line, "fatal")) {
      size_t length =
          path_is_absolute(line) ? path_root_length(line) + strcspn(line + path_root_length(line), "(:") : 0;
      return arena_printf(arena, "nvcc failed: %s%s",
                          length ? file_resolve(arena_strndup(arena, line, length)) : "", line + length);
    }
  return arena_printf(arena, "nvcc failed: %s", lines.count ? lines.items[0] : "it was ended");
}

static bool is_own(const Compilation *compilation, Path path) {
  EACH (linked, compilation->linked)
    if (path_inside(linked, path))
      return true;
  return path_inside(compilation->root, path) != NULL;
}

static void on_compiled(void *owner, const ChildResult *result) {
  Compilation *compilation = owner;
  Arena *arena = &compilation->arena;
  Compiled *compiled = &compilation->compiled;
  Buffer ptx = {0}, names = {0};
  if (result->status || !file_read(path_join(arena, compilation->folder, "unit.ptx"), &ptx, NULL)) {
    compiled->failure = failure_in(arena, result->errors.bytes);
    finish(compilation);
    return;
  }
  read_ptxas_report(arena, result->errors.bytes, compiled);
  read_ptx(arena, ptx.bytes, compilation->options.keeps_listings, compiled);
  buffer_release(&ptx);
  uint32_t kept = 0;
  EACH (kernel, compiled->kernels) {
    kernel.path = kernel.path ? file_resolve(path_join(arena, compilation->folder, kernel.path)) : NULL;
    if (!kernel.path || !is_own(compilation, kernel.path))
      continue;
    compiled->kernels.items[kept++] = kernel;
    /* With separate compilation, nvcc puts the module's name before that of a static kernel. */
    const char *inner =
        starts_with(kernel.mangled_name, "__nv_static_") ? strstr(kernel.mangled_name, "__Z") : NULL;
    buffer_printf(&names, "%s\n", inner ? inner + 1 : kernel.mangled_name);
  }
  compiled->kernels.count = kept;
  Path demangler = program_on_path("c++filt");
  const char *input = buffer_finish(&names, arena);
  if (demangler)
    run(compilation, (const char *[]){demangler, "--no-params", NULL}, input, on_demangled);
  else
    on_demangled(compilation, &(ChildResult){.output = {.bytes = ""}});
}

Compilation *compilation_start(CompilationOptions options, Error *error) {
  Path folder = temporary_folder_create();
  if (!folder) {
    fail(error, "no temporary folder could be made for nvcc");
    return NULL;
  }
  Compilation *compilation = checked_calloc(sizeof *compilation);
  *compilation = (Compilation){.options = options, .folder = folder, .root = options.project->root};
  EACH (path, options.project->linked)
    PUSH(&compilation->arena, compilation->linked, path);
  if (!prepare(compilation, options.unit, error)) {
    release(compilation);
    return NULL;
  }
  add(compilation, NULL);
  run(compilation, compilation->arguments.items, "", on_compiled);
  return compilation;
}

static void on_cancelled(void *owner, const ChildResult *result) {
  release(owner);
}

void compilation_cancel(Compilation *compilation) {
  child_cancel(compilation->child, on_cancelled);
}
