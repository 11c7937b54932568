#include "analysis/ide/costs/outputs.h"

#include "base/strings.h"

#include <ctype.h>

static KernelCost *kernel_named(const Compiled *compiled, const char *name, const char *stops) {
  size_t length = strcspn(name, stops);
  EACH_REF (kernel, compiled->kernels)
    if (strncmp(kernel->mangled_name, name, length) == 0 && !kernel->mangled_name[length])
      return kernel;
  return NULL;
}

/* The sum of the numbers that stand before `words`. */
static uint32_t figure(const char *line, const char *words) {
  uint32_t sum = 0;
  for (const char *at = line; (at = strstr(at, words)); at++) {
    const char *start = at;
    while (start > line && isdigit((unsigned char)start[-1]))
      start--;
    sum += (uint32_t)strtoul(start, NULL, 10);
  }
  return sum;
}

static const char *after(const char *line, const char *words) {
  return strstr(line, words) ? strstr(line, words) + strlen(words) : NULL;
}

void read_ptxas_report(Arena *arena, const char *report, Compiled *compiled) {
  Strings lines = strings_split(arena, report, "\n");
  KernelCost *described = NULL;
  EACH (line, lines) {
    const char *entry = after(line, "Compiling entry function '"),
               *function = after(line, "Function properties for ");
    if (entry) {
      const char *name = arena_strndup(arena, entry, strcspn(entry, "'"));
      PUSH(arena, compiled->kernels, (KernelCost){.mangled_name = name, .name = name});
      described = NULL;
    } else if (function) {
      described = kernel_named(compiled, function, "");
    } else if (strstr(line, " bytes gmem")) {
      compiled->module_constant = figure(line, " bytes cmem[3]");
    } else if (described && strstr(line, " bytes stack frame")) {
      described->stack = figure(line, " bytes stack frame");
      described->spill_stores = figure(line, " bytes spill stores");
      described->spill_loads = figure(line, " bytes spill loads");
    } else if (described && strstr(line, ": Used ")) {
      described->registers = figure(line, " registers");
      described->barriers = figure(line, " barriers");
      described->shared = figure(line, " bytes smem");
      described->constant = figure(line, " bytes cmem[");
    }
  }
}

/* .file 1 "/src/grid.cu" */
static Map read_file_names(Arena *arena, Strings lines) {
  Map names = {0};
  EACH (line, lines) {
    const char *number = after_prefix(line, "\t.file"), *name = number ? after(number, "\"") : NULL;
    if (name)
      map_put(arena, &names, strtoul(number, NULL, 10),
              path_intern(arena_strndup(arena, name, strcspn(name, "\""))));
  }
  return names;
}

/* Inlined code counts for the kernel's line that calls it, which both listings name last without "inlined".
 */
void read_ptx(Arena *arena, const char *ptx, bool keeps_listings, Compiled *compiled) {
  Arena scratch = {0};
  Strings lines = strings_split(&scratch, ptx, "\n");
  Map names = read_file_names(&scratch, lines);
  KernelCost *kernel = NULL;
  uint32_t source_line = 0;
  EACH (line, lines) {
    const char *entry = *line == '.' ? after(line, ".entry ") : NULL, *place = after_prefix(line, "\t.loc\t");
    if (entry || *line == '}') {
      kernel = entry ? kernel_named(compiled, entry, "( ") : NULL;
    } else if (kernel && place && !strstr(place, "inlined_at")) {
      char *rest;
      Path path = map_get(&names, strtoul(place, &rest, 10));
      source_line = !kernel->path || path == kernel->path ? (uint32_t)strtoul(rest, NULL, 10) : 0;
      kernel->line = kernel->path ? kernel->line : source_line;
      kernel->path = kernel->path ? kernel->path : path;
    } else if (keeps_listings && kernel && kernel->path && !place && !starts_with(line, "\t//") &&
               *trimmed(&scratch, line)) {
      PUSH(arena, kernel->ptx,
           (ListingRow){source_line,
                        arena_strdup(arena, replace_all(&scratch, replace_all(&scratch, line, " \t", " "),
                                                        "\t", "  "))});
    }
  }
  arena_release(&scratch);
}

void read_sass(Arena *arena, const char *sass, Compiled *compiled) {
  Arena scratch = {0};
  Strings lines = strings_split(&scratch, sass, "\n");
  KernelCost *kernel = NULL;
  uint32_t source_line = 0;
  EACH (line, lines) {
    const char *section = after_prefix(line, ".text."), *place = after_prefix(line, "\t//## File \""),
               *code = after_prefix(line + strspn(line, " "), "/*");
    if (section)
      kernel = kernel_named(compiled, section, ":");
    else if (kernel && place && !strstr(place, " inlined at \"") && after(place, "\", line "))
      source_line =
          strstr(place, path_name(kernel->path)) ? (uint32_t)strtoul(after(place, "\", line "), NULL, 10) : 0;
    else if (kernel && code && after(code, "*/"))
      PUSH(arena, kernel->sass,
           (ListingRow){source_line, arena_printf(arena, "  %s", trimmed(&scratch, after(code, "*/")))});
    else if (kernel && starts_with(line, ".L_"))
      PUSH(arena, kernel->sass, (ListingRow){source_line, arena_strdup(arena, line)});
  }
  arena_release(&scratch);
}

void read_demangled_names(Arena *arena, const char *lines, Compiled *compiled) {
  Strings names = strings_split(arena, lines, "\n");
  for (uint32_t i = 0; names.count == compiled->kernels.count && i < names.count; i++)
    compiled->kernels.items[i].name = replace_all(arena, names.items[i], "(anonymous namespace)::", "");
}
