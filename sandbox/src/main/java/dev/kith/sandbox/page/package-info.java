/** The results of a demo as web pages: a report in a file, and a guide for Neo4j Browser. */
@NullMarked
package dev.kith.sandbox.page;

import org.jspecify.annotations.NullMarked;
