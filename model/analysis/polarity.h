/* The direction in which a metric improves. */
#pragma once

typedef enum
{
  WG_POLARITY_NEUTRAL,
  WG_POLARITY_LOWER_IS_BETTER,
  WG_POLARITY_HIGHER_IS_BETTER
} WgPolarity;
