/* One cell of a record view or of a SQL result. */
#pragma once

#include <glib.h>

typedef enum
{
  WG_SQL_CELL_NULL,
  WG_SQL_CELL_INTEGER,
  WG_SQL_CELL_REAL,
  WG_SQL_CELL_TEXT /* valid UTF-8; a blob is converted to hexadecimal digits */
} WgSqlCellType;

typedef struct
{
  WgSqlCellType type;
  union
  {
    gint64 integer;
    double real;
    const char *text;
  };
} WgSqlCell;
