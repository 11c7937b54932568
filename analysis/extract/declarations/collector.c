#include "analysis/extract/declarations/collector.h"

void add_declaration(Pass *pass, Declarations *declarations, Declaration declaration) {
  declaration.sides = pass->sides;
  EACH_REF (known, *declarations)
    if (span_equal(known->name, declaration.name) && known->is_definition == declaration.is_definition) {
      known->sides |= pass->sides;
      /* A hollow body's braces are macros. */
      known->value = known->value.in_macro && !declaration.value.in_macro ? declaration.value : known->value;
      return;
    }
  PUSH(pass->arena, *declarations, declaration);
}

Hash kept_type_key(const Type *type) {
  return hash_combine(hash_combine(type->id, type->sides), hash_string(type->name));
}
