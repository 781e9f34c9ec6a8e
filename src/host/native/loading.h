/* The files that a view's parameters name, and that the core reads. */
#pragma once

#include "host/native/command.h"

bool load_files(invocation *call);
