/* Classification of PTX and SASS opcodes. */
#pragma once

#include "model/data/value.h"

/* Returns the opcode of @instruction: "ld" for "@%p1 ld.global.f32 %f1, [%rd2];". */
WgValue wg_opcode_parse (WgSpan instruction);

/* Returns the result type of a PTX instruction @name such as "cvt.rn.f32.s32": "f", "s", "u", "b" or
 * "pred". */
WgValue wg_opcode_get_type (WgSpan name);

/* Returns "load", "store", "floating point", "integer", "logic", "compare", "move", "control" or "other". */
WgValue wg_opcode_get_category (WgValue opcode, WgValue type);

gboolean wg_opcode_accesses_memory (WgValue opcode);
gboolean wg_opcode_can_branch (WgValue opcode);
