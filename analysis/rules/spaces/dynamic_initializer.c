#include "analysis/edits/move.h"
#include "analysis/findings/evidence.h"
#include "analysis/findings/syntax.h"
#include "analysis/rules/uses.h"
#include "base/strings.h"

static Fix use_braces(Check *check, const Variable *variable) {
  Fix fix = {.title = "Initialize with braces", .is_safe = true};
  Span value = definition_in(variable->declarations)->value;
  Tokens tokens = span_tokens(&check->scratch, check->sources, value);
  const char *maker = arena_printf(&check->scratch, "make_%s", type_innermost(variable->type)->name);
  if (value.in_macro || !string_equal(variable->cause_name, maker) ||
      type_innermost(variable->type)->span.path)
    return fix;
  EACH_REF (token, tokens) {
    if (!token_is(*token, maker))
      continue;
    Tokens arguments =
        tokens_until(&check->scratch, source_text(check->sources, value.path), token[1].end, "");
    bool is_float = type_innermost(variable->type)->members.items[0].type->kind == TYPE_FLOAT;
    /* Braces refuse narrowing, and a name may be one more thing that has to run. */
    EACH (argument, arguments)
      if (argument.kind == TOKEN_IDENTIFIER ||
          (!is_float && memchr(argument.text, '.', argument.end - argument.begin)) ||
          (maker[strlen("make_")] == 'u' && token_is(argument, "-")))
        return (Fix){0};
    if (!arguments.count)
      return (Fix){0};
    fix_replace(check->arena, &fix, (Span){.path = value.path, .begin = token->begin, .end = token[1].end},
                "{");
    fix_replace(check->arena, &fix, span_of_token(value.path, LAST(arguments)), "}");
  }
  return fix;
}

/* float timestep = 0.25f;  that nothing changes */
static Fix make_source_constexpr(Check *check, const Module *module, const Variable *variable) {
  Span value = definition_in(variable->declarations)->value;
  Tokens tokens = span_tokens(&check->scratch, check->sources, value);
  for (uint32_t i = 1; i < tokens.count; i++)
    if (token_is(tokens.items[i], "(") && tokens.items[i - 1].kind == TOKEN_IDENTIFIER)
      return (Fix){0}; /* a call would have to run all the same */
  const Variable *source = NULL;
  EACH (access, module->facts->accesses)
    if (span_contains(value, access.name) && !access.variable->is_const) {
      if (source && source != access.variable)
        return (Fix){0};
      source = access.variable;
    }
  if (!source || source->space != SPACE_HOST || !source->has_initializer || !type_is_number(source->type))
    return (Fix){0};
  Accesses accesses = every_access(check, module, source);
  EACH (access, accesses)
    if (access->effects != EFFECT_READ)
      return (Fix){0};
  Fix fix = {.title = arena_printf(check->arena, "Make '%s' constexpr", source->name)};
  if (accesses.count)
    fix_add_specifier(check, &fix, source->declarations.items[0], "constexpr");
  return fix;
}

static bool needs_code(const Module *module, const Variable *variable, Declaration definition) {
  if (variable->initialization == INITIALIZED_STATICALLY)
    return false;
  /* clang knows which constructors are empty, but checks a shared function's statics only in the device pass.
   */
  if (problem_within(module->facts, definition.extent, PROBLEM_DYNAMIC_INITIALIZER))
    return true;
  return variable->owner && variable->initialization != INITIALIZED_BY_CONSTRUCTOR;
}

static void report_code(Check *check, const Module *module, const Variable *variable,
                        Declaration definition) {
  const char *cause = variable->cause_name;
  const char *why = variable->initialization == INITIALIZED_BY_VARIABLE
                        ? arena_printf(check->arena, "reads '%s', which is not a constant", cause)
                    : variable->initialization == INITIALIZED_BY_CALL
                        ? arena_printf(check->arena, "calls '%s'", *cause ? cause : "new")
                        : arena_printf(check->arena, "runs the constructor of '%s'", cause);
  Finding *finding = report(check, definition.name, variable->name,
                            "the initializer of '%s' %s, but no code runs to set up a variable on the GPU, "
                            "so nvcc rejects it; use constants "
                            "and constexpr constructors, or upload the value with cudaMemcpyToSymbol",
                            variable->name, why);
  if (span_line(check->sources, variable->cause) != span_line(check->sources, definition.name))
    add_note(check, finding, variable->cause, "this has to run");
  add_fix(check, finding,
          variable->initialization == INITIALIZED_BY_VARIABLE ? make_source_constexpr(check, module, variable)
                                                              : use_braces(check, variable));
}

/* clang drops an initializer that calls a host function, and only its error names the function. */
static const char *refused_callee(Check *check, const Module *module, Declaration definition) {
  EACH_REF (problem, module->facts->problems) {
    if (problem->kind != PROBLEM_NO_MATCHING_FUNCTION || problem->span.path != definition.name.path ||
        problem->span.begin < definition.name.end || !problem->notes.count ||
        refused_caller(&LAST(problem->notes)) != SIDE_DEVICE)
      continue;
    Tokens statement = tokens_until(&check->scratch, source_text(check->sources, definition.name.path),
                                    definition.name.end, ",;");
    if (statement.count && problem->span.begin < LAST(statement).end)
      return problem->name;
  }
  return NULL;
}

static void check_const_floats(Check *check, const Module *module, const Variable *variable,
                               Declaration definition) {
  EACH (access, module->facts->accesses) {
    const Variable *source = access.variable;
    if (source->space != SPACE_HOST || !is_const_float_on_msvc(module, source) ||
        !span_contains(definition.value, access.name))
      continue;
    Finding *finding = report(check, definition.name, variable->name,
                              "'%s' is initialized from '%s', and Microsoft's compiler does not take a const "
                              "floating value for a constant, so "
                              "nvcc rejects it; make '%s' constexpr",
                              variable->name, source->name, source->name);
    add_note(check, finding, principal_span(source->declarations), "'%s' is declared here", source->name);
    add_fix(check, finding, make_constexpr(check, source));
    return;
  }
}

static void check_host_addresses(Check *check, const Module *module, const Variable *variable,
                                 Declaration definition) {
  EACH (access, module->facts->accesses) {
    const Variable *target = access.variable;
    if (access.function || target->space != SPACE_HOST || target->is_const ||
        !(access.effects & EFFECT_ESCAPE) || access.is_uncertain ||
        !span_contains(definition.value, access.name))
      continue;
    Finding *finding = report(check, definition.name, variable->name,
                              "'%s' is initialized with the address of '%s', which lies in host memory, so "
                              "nvcc rejects it; make '%s' __device__, or upload a pointer from cudaMalloc",
                              variable->name, target->name, target->name);
    add_note(check, finding, principal_span(target->declarations), "'%s' is declared here", target->name);
    return;
  }
}

/* float timestep = 0.25f;  __constant__ float dt = timestep; */
static void check_dynamic_initializer(Check *check) {
  EACH (module, check->modules)
    EACH (variable, module->facts->variables) {
      const Declaration *definition = definition_in(variable->declarations);
      bool is_on_device = variable->owner
                              ? variable->placement == PLACED_AS_STATIC_LOCAL &&
                                    variable->space != SPACE_SHARED && definition &&
                                    reach_at(module, variable->owner, definition->sides) & REACHED_ON_DEVICE
                              : variable_is_symbol(variable);
      if (!is_on_device || !definition)
        continue;
      const char *callee = refused_callee(check, module, *definition);
      if (callee)
        report_code(check, module,
                    &(Variable){.name = variable->name,
                                .type = variable->type,
                                .declarations = variable->declarations,
                                .initialization = INITIALIZED_BY_CALL,
                                .cause_name = callee},
                    *definition);
      else if (needs_code(module, variable, *definition))
        report_code(check, module, variable, *definition);
      else if (type_innermost(variable->type)->kind == TYPE_POINTER && definition->value.path)
        check_host_addresses(check, module, variable, *definition);
      else if (module->unit->host_compiler == HOST_MSVC)
        check_const_floats(check, module, variable, *definition);
    }
}

const Rule rule_dynamic_initializer = {
    .name = "dynamic-initializer",
    .severity = SEVERITY_ERROR,
    .check = check_dynamic_initializer,
    .summary = "A device variable, or a static of a device function, has an initializer or a constructor "
               "that would have to run.",
    .details = "Their first values are stored in the program, and no code runs to compute them. With an MSVC "
               "host, a `const` floating value "
               "is no constant either.\n\nIt is silent for constexpr and empty constructors, and for "
               "addresses of device objects.",
    .faulty = "__device__ float4 tint = make_float4(0, 1, 2, 3);\n",
    .mended = "__device__ float4 tint = {0, 1, 2, 3};\n",
    .fix = "A `const` source becomes `constexpr`, and `make_float4` and its kin with literal arguments "
           "become braces. Both are safe. A source that is not `const`, and that no host code names, also "
           "becomes `constexpr`; that is unsafe, since a file that is not analysed may name it.",
};
