/** The bridge to graphs in the catalog of GDS. */
@NullMarked
package dev.kith.neo4j.gds;

import org.jspecify.annotations.NullMarked;
