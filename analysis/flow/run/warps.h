/* Shuffles, votes and __syncwarp: which lanes of a warp meet at one, and what each gets. */
#pragma once
#include "analysis/flow/machine/lane.h"

/* None of the `count` lanes is running. False if none waits for its warp. */
bool release_warp(Lane *lanes, uint32_t count);
/* Whether it is known that the lane really comes to where it stands, or else that its whole block does not.
 */
bool is_on_sure_path(const Lane *lane);
