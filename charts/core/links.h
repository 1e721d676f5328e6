/* The option names with which a chart acts on other views. */
#pragma once

/* As the section of WgGestureResponse.option: the window sets the option on every chart of the page area with
 * this name, and displays their page. */
#define WG_ALL_LISTINGS "listings"

/* The window does not store a choice for this option. It sends WG_GESTURE_COMMAND with the value as its text,
 * so that the chart can select the kernel in every view. */
#define WG_KERNEL_CHOOSER "kernel"
