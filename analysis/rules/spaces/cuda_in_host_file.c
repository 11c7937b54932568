#include "analysis/rules/rule.h"
#include "base/strings.h"

enum { PLACES_NOTED = 8 };

/* The CUDA that the host compiler stumbled over, or NULL. */
static const char *cuda_at(Check *check, const Problem *problem) {
  if (problem->kind == PROBLEM_UNDECLARED_NAME) {
    const char *name = problem->name;
    bool is_built_in =
        starts_with(name, "__shfl") ||
        is_word_in(name, "threadIdx blockIdx blockDim gridDim warpSize __syncthreads __syncwarp "
                         "__threadfence __ldg atomicAdd atomicSub atomicCAS atomicExch atomicMin atomicMax");
    return is_built_in ? arena_printf(check->arena, "'%s'", name) : NULL;
  }
  const Text *text = source_text(check->sources, problem->span.path);
  uint32_t at = problem->span.begin;
  bool is_launch = problem_is_syntax(problem) && at >= 2 && at < text->length &&
                   (starts_with(text->bytes + at - 2, "<<<") || starts_with(text->bytes + at, "<<<"));
  return is_launch ? "a kernel launch" : NULL;
}

static void check_module(Check *check, const Module *module) {
  const char *unit = path_display(check->project->root, module->unit->path);
  Finding *finding = NULL;
  EACH_REF (problem, module->facts->problems) {
    const char *cuda = cuda_at(check, problem);
    if (cuda && finding && finding->span.path == problem->span.path) {
      if (finding->notes.count < PLACES_NOTED)
        add_note(check, finding, problem->span, "and %s here", cuda);
    } else if (cuda) {
      finding = report(check, problem->span, NULL,
                       "%s reaches %s, which the host compiler builds, so compiling fails; move this code to "
                       "a .cu file, or guard it with #ifdef __CUDACC__",
                       cuda, unit);
      const SourceFile *file = facts_file(module->facts, problem->span.path);
      for (int depth = 0; file && file->included_at.path && depth < PLACES_NOTED;
           depth++, file = facts_file(module->facts, file->included_at.path))
        add_note(check, finding, file->included_at, "%s is included here", path_name(file->path));
    }
  }
}

/* main.cpp:  step<<<1, 1>>>(); */
static void check_cuda_in_host_file(Check *check) {
  EACH (module, check->program->modules) {
    /* Without its command line, the file may well be built with -x cu. */
    bool is_known_host_unit = module->unit->language != LANGUAGE_CUDA && !module->unit->is_guessed;
    EACH (problem, module->facts->problems)
      is_known_host_unit &= !problem.missing_include;
    if (is_known_host_unit)
      check_module(check, module);
  }
}

const Rule rule_cuda_in_host_file = {
    .name = "cuda-in-host-file",
    .severity = SEVERITY_ERROR,
    .check = check_cuda_in_host_file,
    .summary = "A kernel launch or a device built-in reaches a file that the host compiler builds.",
    .details = "Only nvcc knows `<<< >>>` and `threadIdx`, and it hands .cpp files to the host compiler. The "
               "finding shows the chain of "
               "includes.\n\nIt is silent under `-x cu` and `__CUDACC__` guards, and for files that no "
               "compile database describes.",
    .faulty = "// main.cpp\nint main() { step<<<1, 32>>>(); }\n",
    .mended =
        "// step.cu\nvoid run_step() { step<<<1, 32>>>(); }\n\n// main.cpp\nint main() { run_step(); }\n",
};
