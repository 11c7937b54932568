#include "analysis/edits/move.h"
#include "analysis/findings/syntax.h"
#include "analysis/link/bank.h"
#include "analysis/rules/uses.h"
#include "base/strings.h"

static bool lives_on_host(const Variable *variable) {
  const Type *type = variable->type;
  bool is_device_static = variable->owner && variable->owner->sides & SIDE_DEVICE;
  bool has_no_bytes = type->kind == TYPE_STRUCT && !type->members.count;
  return variable->space == SPACE_HOST && !variable->is_invalid && !is_device_static && !has_no_bytes &&
         type->kind != TYPE_OTHER && !starts_with(type->name, "texture<") &&
         !starts_with(type->name, "surface<");
}

/* A pointer would still lead to the host, and a library's class may have code to run. */
static bool holds_only_numbers(const Type *type) {
  type = type_innermost(type);
  EACH (member, type->members)
    if (!holds_only_numbers(member.type))
      return false;
  return type->members.count ? !starts_with(type->name, "std::") : type_is_number(type);
}

/* What is wrong with the use, or NULL. */
static const char *fault_in(const Use *use) {
  const Access *access = use->access;
  const Variable *variable = access->variable;
  if (!variable->is_const)
    return "it is an ordinary host variable; pass its value as an argument, or make it __constant__ or "
           "__device__ and upload it";
  if (is_const_float_on_msvc(use->module, variable))
    return "Microsoft's compiler does not take a const floating value for a constant; make it constexpr";
  /* A constexpr function may be called in constant expressions alone. */
  if (access->is_folded || (variable->is_constexpr && access->function->is_constexpr))
    return NULL;
  if (access->is_indirect)
    return variable->type->kind == TYPE_ARRAY ? "a const table stays in host memory; make it __constant__"
                                              : "its address lies in host memory; copy it into a local first";
  if (access->is_bound && access->handover.callee && !access->handover.callee->is_constexpr &&
      holds_only_numbers(variable->type))
    return type_is_number(variable->type)
               ? "binding a reference takes its address, which lies in host memory; pass a copy, as in +name"
               : "binding a reference takes its address, which lies in host memory; copy it into a local "
                 "first";
  bool is_known_late = !variable->has_initializer || variable->initialization != INITIALIZED_STATICALLY;
  if (is_known_late && type_is_number(variable->type) && variable->placement == PLACED_IN_NAMESPACE &&
      !variable->is_template && !variable->is_constexpr)
    return "its value is not known at compile time; make it constexpr, or pass it as an argument";
  return NULL;
}

/* Host code could no longer use the variable, so its name must occur in device code alone. */
static Fix move_to_device(Check *check, const Module *module, const Variable *variable) {
  Accesses accesses = every_access(check, module, variable);
  Effects effects = 0;
  EACH (access, accesses) {
    if (!access->function || access->function->sides != SIDE_DEVICE)
      return (Fix){0};
    effects |= program_use(check->program, module, access).effects;
  }
  bool is_written = !variable->is_const && effects & EFFECTS_THAT_MAY_WRITE;
  if (!accesses.count || (variable->is_constexpr && variable->type->kind != TYPE_ARRAY) ||
      !holds_only_numbers(variable->type) ||
      (!is_written && (!variable->has_initializer ||
                       variable->type->size > CONSTANT_BANK_BYTES - constant_bytes(check->program, module))))
    return (Fix){0};
  const char *keyword = space_keyword(is_written ? SPACE_DEVICE : SPACE_CONSTANT);
  Fix fix = {.title = arena_printf(check->arena, "Make '%s' %s", variable->name, keyword)};
  fix_add_specifier(check, &fix, variable->declarations.items[0], keyword);
  return fix;
}

/* float threshold;  __global__ void k(float *out) { *out = threshold; } */
static void check_host_variable(Check *check) {
  EACH (module, check->modules)
    EACH_REF (access, module->facts->accesses) {
      const Variable *variable = access->variable;
      if (!access->function || !(access->sides & SIDE_DEVICE) || !lives_on_host(variable))
        continue;
      Use use = program_use(check->program, module, access);
      const char *fault = is_certain(&use, REACHED_ON_DEVICE) ? fault_in(&use) : NULL;
      if (!fault || !is_first_on_line(check, access->name, variable->name))
        continue;
      Finding *finding = report(check, access->name, variable->name, "device code cannot use '%s': %s",
                                variable->name, fault);
      add_note(check, finding, principal_span(variable->declarations), "declared here");
      add_fix(check, finding,
              is_const_float_on_msvc(module, variable) ? make_constexpr(check, variable)
                                                       : move_to_device(check, module, variable));
    }
}

const Rule rule_host_variable = {
    .name = "host-variable",
    .severity = SEVERITY_ERROR,
    .check = check_host_variable,
    .summary = "Device code uses a variable that lives in host memory.",
    .details = "A kernel may use the value of a scalar constant, and nothing else of the host's: no "
               "variable, no element of a `const` or "
               "`constexpr` table, and no reference to a constant. With an MSVC host, a `const` floating "
               "value is no constant either.\n\n"
               "It is silent for scalar constants by value, for `sizeof`, and in `__host__ __device__` "
               "functions that no device code calls.",
    .faulty = "const int offsets[3] = {-1, 0, 1};\n__global__ void shift(int *x) { x[threadIdx.x] += "
              "offsets[threadIdx.x]; }\n",
    .mended = "__constant__ const int offsets[3] = {-1, 0, 1};\n__global__ void shift(int *x) { "
              "x[threadIdx.x] += offsets[threadIdx.x]; }\n",
    .fix =
        "A `const` floating value becomes `constexpr`, which is safe. A variable that only device code names "
        "becomes `__constant__`, or `__device__` if that code writes it; this "
        "is unsafe because it takes device memory.",
};
