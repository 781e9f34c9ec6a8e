/* Loads the files that a view's parameters name, as the scene's readers (scenes/reader.h) declare.
 * Pictures are loaded by graphics.c instead. */
#pragma once

#include "host/native/command.h"

bool load_files(invocation *call);
