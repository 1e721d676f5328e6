/* Scans PTX text for its instructions, with the function and source line of each. */
#pragma once

#include "model/data/value.h"

typedef struct
{
  WgValue file; /* base name */
  guint line;   /* 0 if unknown */
} WgSourcePosition;

/* A PTX instruction. It is attributed to the line that contains its semicolon. */
typedef struct
{
  guint first_line;
  WgValue symbol;           /* the enclosing function */
  WgValue opcode;           /* the mnemonic up to the first dot */
  WgValue type;             /* "f", "s", "u", "b" or "pred" */
  WgValue destination;      /* the first operand */
  WgSourcePosition source;  /* for inlined code, the outermost call site */
  WgSourcePosition inlined; /* the position inside the inlined function */
} WgInstruction;

/* A source file referenced by a PTX listing. */
typedef struct
{
  WgValue name;
  guint64 size;    /* 0 if the PTX does not specify it */
  guint last_line; /* highest line number referenced by an instruction */
} WgSourceFile;

/* Appends the WgInstruction and WgSourceFile elements of @text, which may be invalid PTX, to the empty arrays
 * @instructions and @sources. Returns an array that has, for each of @n_lines 1-based lines, its instruction
 * index plus one, or 0. */
guint32 *wg_ptx_scan (const char *text, guint n_lines, GArray *instructions, GArray *sources);
