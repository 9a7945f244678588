package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Method;
import dev.kith.runtime.Job;
import java.util.Optional;

/** A role method whose roles follow from a definition, however many they are. Any assignment can be held against it. */
public interface Equivalence extends Method<Assignment> {
    /** Two nodes that share a role although the definition forbids it, if there are any. It takes {@link #bytes}. */
    Optional<Witness> verify(Input input, Categories roles, Config config, Job job);
}
