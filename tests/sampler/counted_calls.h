// Counts the program's calls of some of the API's functions, which the linker's --wrap diverts.
#pragma once

#include <map>
#include <string>

// By the function's name.
using CallCounts = std::map<std::string, int>;

// The calls since the last time that this was asked.
CallCounts TakeCallCounts();
