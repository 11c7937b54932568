/* How two views of a type can fail to agree on its bytes. */
#pragma once
#include "analysis/facts/facts.h"

typedef struct {
  const char *path;          /* of the first member that differs, as "position.x"; "" if only the sizes do */
  const Member *one, *other; /* that member in each view; NULL in a view that lacks it */
  int64_t one_offset, other_offset; /* bytes from the start of the whole */
  const Type *one_holder, *other_holder;
} Difference;

/* Members are matched by name. False if they agree, or if either layout is not known. */
bool find_difference(Arena *arena, const Type *one, const Type *other, Difference *difference);
const Member *long_double_in(const Type *type); /* at any depth, or NULL */
/* Under #pragma pack, the device obeys a member's __align__ and the GNU compilers do not. */
const Member *overruled_alignment_in(const Type *type);
/* What Microsoft's compiler may lay out otherwise than the device does, as "has a virtual base"; or NULL. */
const char *microsoft_hazard_in(Arena *arena, const Type *type);
