// Graphs: lists of tasks, under handles. runtime/capture.h fills them.
#pragma once

#include <set>

#include "acl/acl_mdl.h"
#include "runtime/stream.h"

namespace foothill {

// Once it is complete, it never changes.
struct Graph {
  // Keeps the blocks that the task names, because llama.cpp frees some and replays regardless.
  void Append(Task&& task);

  std::vector<Task> tasks;
  std::set<std::shared_ptr<const void>> blocks;
  std::set<std::pair<uintptr_t, uintptr_t>> mapped;  // The ranges of virtual memory that it names.
  std::atomic<bool> is_complete = false;
};

aclmdlRI AddGraph(std::shared_ptr<Graph> graph);
// For one whose capture has failed.
void ForgetGraph(aclmdlRI handle);

// Each task is submitted as if the program had just launched it.
void ExecuteGraph(aclmdlRI handle, const Stream& stream);
void DestroyGraph(aclmdlRI handle);

}  // namespace foothill
