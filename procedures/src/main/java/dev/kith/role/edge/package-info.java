/** Roles of relationships, and their explanation. */
@NullMarked
package dev.kith.role.edge;

import org.jspecify.annotations.NullMarked;
