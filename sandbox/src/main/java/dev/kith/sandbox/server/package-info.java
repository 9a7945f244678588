/** A real Neo4j server as a child process, assembled from Maven artifacts. */
@NullMarked
package dev.kith.sandbox.server;

import org.jspecify.annotations.NullMarked;
