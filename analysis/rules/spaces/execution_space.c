#include "analysis/edits/move.h"
#include "analysis/facts/index.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/rule.h"
#include "base/strings.h"

#include <ctype.h>
#include <string.h>

/* Arithmetic on its own parameters and locals is sure to compile for the other side. */
static bool is_self_contained(Check *check, const Module *module, Span body) {
  const SourceFile *file = facts_file(module->facts, body.path);
  FileIndex index =
      file ? file_index_decode(&check->scratch, file->index, check->project->root) : (FileIndex){0};
  EACH (occurrence, index.occurrences) {
    const Entity *entity = &index.entities.items[occurrence.entity];
    bool is_maths =
        entity->is_library && is_word_in(entity->name, "sqrt sqrtf fabs fabsf exp expf log logf pow powf sin "
                                                       "sinf cos cosf floor floorf fmin fminf fmax fmaxf");
    bool is_portable = entity_is_function(entity)
                           ? entity->sides == SIDE_BOTH || is_maths
                           : entity->kind != ENTITY_VARIABLE && entity->space == SPACE_HOST &&
                                 !(entity->is_library && *entity->scope);
    if (occurrence.begin >= body.begin && occurrence.end <= body.end && !is_portable)
      return false;
  }
  Tokens tokens = span_tokens(&check->scratch, check->sources, body);
  EACH (token, tokens)
    if (is_word_in(token_text(&check->scratch, token), "throw try static asm __asm__"))
      return false;
  return file != NULL;
}

static Fix share_function(Check *check, const Module *module, const Function *function) {
  Fix fix = {.title = arena_printf(check->arena, "Add __host__ __device__ to '%s'", function->name)};
  const Declaration *definition = definition_in(function->declarations);
  if (!definition || function->is_virtual || function->is_instantiation ||
      !is_self_contained(check, module, definition->value))
    return fix;
  EACH (other, check->program->modules)
    EACH (declaration, function->declarations)
      if (other->unit->language != LANGUAGE_CUDA && facts_file(other->facts, declaration.name.path))
        return fix;
  EACH (declaration, function->declarations)
    fix_add_specifier(check, &fix, declaration,
                      function->sides == SIDE_HOST ? "__host__ __device__" : "__host__");
  return fix;
}

static Finding *report_call(Check *check, Span span, const char *name, Sides caller, bool is_constexpr) {
  if (caller == SIDE_HOST)
    return report(check, span, name,
                  "host code calls '%s', which exists only on the GPU; call it from a kernel, or mark it "
                  "__host__ __device__",
                  name);
  return report(
      check, span, name,
      "device code calls '%s', which exists only on the host, so the build fails or the call is dropped; %s",
      name,
      is_constexpr ? "use a device function in its place, or build with --expt-relaxed-constexpr"
                   : "use a __device__ or __host__ __device__ function");
}

static void report_own_call(Check *check, const Module *module, Span span, const Function *callee,
                            Sides caller) {
  Finding *finding = report_call(check, span, callee->name, caller, callee->is_constexpr);
  add_note(check, finding, principal_span(callee->declarations), "declared here");
  add_fix(check, finding, share_function(check, module, callee));
}

static bool is_compiled_at(const Module *module, Span span, Sides side) {
  const Function *innermost = NULL;
  Span body = {.path = span.path, .end = UINT32_MAX};
  EACH (function, module->facts->functions) {
    const Declaration *definition = definition_in(function->declarations);
    if (definition && span_contains(definition->extent, span) && span_contains(body, definition->extent)) {
      body = definition->extent;
      innermost = function;
    }
  }
  return innermost && reach_at(module, innermost, side) & (REACHED_ON_HOST | REACHED_ON_DEVICE);
}

/* The function that only its side ruled out, or NULL. clang's headers lack some of nvcc's overloads, so one
 * of a library's that took other arguments may have been meant. */
static const ProblemNote *refused_candidate(const Problem *problem) {
  const ProblemNote *refused = NULL;
  bool has_rival = false, has_library_rival = false;
  EACH_REF (note, problem->notes)
    if (refused_caller(note)) {
      refused = note;
    } else if (note->kind == PROBLEM_CANDIDATE) {
      has_rival = true;
      has_library_rival |= !note->span.path && problem->kind != PROBLEM_INVALID_OPERANDS;
    }
  if (!refused || refused->is_in_standard_library)
    return refused;
  return has_library_rival || (has_rival && !refused->span.path) ? NULL : refused;
}

/* An instance with an error has no body, and so no facts. */
static bool is_in_instance(const Problem *problem) {
  EACH (note, problem->notes)
    if (note.kind == PROBLEM_INSTANTIATED_HERE)
      return true;
  return false;
}

/* Between two functions of one side each, clang refuses the call and leaves only its error. */
static void check_refused_call(Check *check, const Module *module, const Problem *problem) {
  const ProblemNote *candidate = refused_candidate(problem);
  Sides caller = candidate ? refused_caller(candidate) : 0;
  if (!candidate || !*problem->name || problem->is_dialect || !(problem->sides & caller) ||
      !(is_in_instance(problem) || is_compiled_at(module, problem->span, caller)))
    return;
  const char *name = problem->name;
  EACH (function, module->facts->functions)
    EACH (declaration, function->declarations)
      if (span_touches(declaration.name, candidate->span.path, candidate->span.begin)) {
        if (!(function->sides & caller))
          report_own_call(check, module, problem->span, function, caller);
        return;
      }
  /* clang's headers lack some of nvcc's overloads, so a library's function is judged by its name. */
  bool is_device_only =
      is_word_in(name,
                 "__syncthreads __syncwarp __threadfence __ballot_sync __ldg __popc __popcll __clz __clzll "
                 "__ffs __ffsll __brev __byte_perm __mul24 __umul24 __umulhi __fdividef __saturatef") ||
      starts_with(name, "__shfl") ||
      (starts_with(name, "atomic") && isupper((unsigned char)name[strlen("atomic")]));
  if (problem->kind == PROBLEM_INVALID_OPERANDS) {
    const char *sign =
        span_text(&check->scratch, check->sources,
                  (Span){problem->span.path, problem->span.begin, problem->span.begin + 2, false});
    name = arena_printf(check->arena, "operator%.*s", (int)strspn(sign, "<>=!+-*/%&|^"), sign);
  }
  /* CUDA has its own versions of the maths functions. */
  bool is_standard = candidate->is_in_standard_library && !is_maths_function(name) &&
                     !is_word_in(name, "min max") && !starts_with(name, "is");
  if (candidate->span.path || is_standard ||
      (caller == SIDE_HOST ? is_device_only : is_host_only_library_function(name)))
    add_note(check, report_call(check, problem->span, name, caller, false), candidate->span, "declared here");
}

/* clang keeps most calls of a device method that it refuses, but not one in a constant's initializer. */
static void check_dropped_call(Check *check, const Module *module, const Problem *problem) {
  if (problem->kind != PROBLEM_DEVICE_FUNCTION_ON_HOST || !(problem->sides & SIDE_HOST) ||
      !is_compiled_at(module, problem->span, SIDE_HOST))
    return;
  EACH (call, module->facts->calls)
    if (call.span.path == problem->span.path && string_equal(call.callee->name, problem->name) &&
        call.span.end >= problem->span.begin &&
        span_line(check->sources, call.span) <= span_line(check->sources, problem->span) + 1)
      return;
  Tokens after = tokens_until(&check->scratch, source_text(check->sources, problem->span.path),
                              problem->span.begin, ";");
  const Token *name = find_token(after, problem->name);
  EACH (function, module->facts->functions)
    EACH (declaration, function->declarations)
      if (name && token_is(name[1], "(") && function->sides == SIDE_DEVICE && problem->notes.count &&
          span_touches(declaration.name, LAST(problem->notes).span.path, LAST(problem->notes).span.begin))
        report_own_call(check, module, span_of_token(problem->span.path, *name), function, SIDE_HOST);
}

static bool waives_check(Check *check, Span call) {
  const char *text = source_text(check->sources, call.path)->bytes;
  return strstr(text, "exec_check_disable") || strstr(text, "hd_warning_disable");
}

/* In a function for both sides nvcc only warns, and most often folds the call. */
static bool allows_constexpr(const Module *module, const Function *caller) {
  return module->unit->has_relaxed_constexpr || caller->sides == SIDE_BOTH;
}

static void check_calls(Check *check, const Module *module) {
  EACH (call, module->facts->calls) {
    const Function *callee = call.callee;
    Sides lacking = SIDE_BOTH & ~callee->sides;
    if (call.kind == CALL_DIRECT && call.caller && !call.is_dead && !callee->is_kernel &&
        !callee->is_lambda && !(callee->is_constexpr && allows_constexpr(module, call.caller)) &&
        reach_at(module, call.caller, call.sides & lacking) & (REACHED_ON_HOST | REACHED_BY_LAUNCH) &&
        !waives_check(check, call.span))
      report_own_call(check, module, call.span, callee, lacking);
  }
  EACH (remark, module->facts->remarks) {
    bool is_constexpr = remark.kind == REMARK_HOST_CONSTEXPR_CALL;
    if ((remark.kind == REMARK_HOST_ONLY_CALL ||
         (is_constexpr && !allows_constexpr(module, remark.function))) &&
        reach_at(module, remark.function, SIDE_DEVICE) &
            (remark.function->sides == SIDE_DEVICE ? REACHED_ON_DEVICE : REACHED_BY_LAUNCH) &&
        !waives_check(check, remark.span))
      report_call(check, remark.span, remark.name, SIDE_DEVICE, is_constexpr);
  }
}

/* float square(float x);  __global__ void k(float *out) { *out = square(3); } */
static void check_execution_space(Check *check) {
  EACH (module, check->modules)
    if (module->unit->language == LANGUAGE_CUDA && !module->unit->infers_sides) {
      check_calls(check, module);
      EACH_REF (problem, module->facts->problems) {
        check_refused_call(check, module, problem);
        check_dropped_call(check, module, problem);
      }
    }
}

const Rule rule_execution_space = {
    .name = "execution-space",
    .severity = SEVERITY_ERROR,
    .check = check_execution_space,
    .summary =
        "Device code calls a function that only the host has, or host code one that only the device has.",
    .details = "nvcc rejects most such calls. From a `__host__ __device__` function it only warns, and the "
               "kernel then skips the call.\n\n"
               "It is silent for constexpr functions under `--expt-relaxed-constexpr` or in a shared "
               "function, for shared functions on a "
               "side that never calls them, under `sizeof` and `decltype`, after an `if constexpr`, and for "
               "constructors that the compiler makes.",
    .faulty =
        "float square(float x) { return x * x; }\n__global__ void apply(float *x) { *x = square(*x); }\n",
    .mended = "__host__ __device__ float square(float x) { return x * x; }\n__global__ void apply(float *x) "
              "{ *x = square(*x); }\n",
    .fix = "It marks the function `__host__ __device__`, if its body uses nothing that one side lacks. It is "
           "unsafe, since the two sides may round differently.",
};
