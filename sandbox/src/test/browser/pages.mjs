// The guide and the report in Chromium. ServeIT runs this, and gives these variables.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium } from 'playwright-core';

const { CHROMIUM, BROWSER_URL, REPORT_URL, CSV_GUIDE_URL, CSV_REPORT_URL, ODD_TEXT, SCREENSHOTS } = process.env;

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
context.setDefaultTimeout(60_000);
await context.route(
  (url) => url.protocol !== 'file:' && url.hostname !== '127.0.0.1',
  (route) => route.abort(),
);
const neo4j = await context.newPage();
const frames = neo4j.getByTestId('frame');

async function shoot(page, name, options = {}) {
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, ...options });
}

async function enter(command) {
  await neo4j.getByTestId('activeEditor').getByRole('code').click();
  await neo4j.keyboard.insertText(command);
  await neo4j.getByTestId('editor-Run').click();
}

/** Waits for the result of a query that begins so, and closes its frame after reading it. */
async function result(query, name) {
  const start = query.split('\n')[0].slice(0, 20);
  const frame = frames.filter({ has: neo4j.getByTestId('frameCommand').filter({ hasText: start }) }).first();
  const contents = frame.getByTestId('frameContents');
  await contents.locator('tbody tr, g.node, [data-testid=cypherFrameErrorMessage]').first().waitFor();
  const found = {
    text: await contents.innerText(),
    rows: await contents.locator('tbody tr').count(),
    nodes: await contents.locator('g.node').count(),
    relationships: await contents.locator('g.relationship').count(),
  };
  await shoot(neo4j, name);
  await frame.locator('[title="Close"]').first().click();
  return found;
}

/** Runs every query of every slide as a reader does. Gives each slide's text, pictures and results by its heading. */
async function play(url, name) {
  const guide = frames.filter({ has: neo4j.getByTestId('frameCommand').filter({ hasText: url }) });
  const slides = {};
  for (let number = 1; ; number++) {
    const heading = await guide.locator('h3').innerText();
    const slide = { text: await guide.getByTestId('frameContents').innerText(), results: [] };
    slide.pictures = await guide
      .locator('img')
      .evaluateAll((images) => Promise.all(images.map((image) => image.decode())).then((all) => all.length));
    slides[heading] = slide;
    await shoot(neo4j, `${name}-${number}`);
    for (const query of await guide.locator('pre.runnable').all()) {
      const text = (await query.innerText()).trim();
      await query.click();
      await neo4j.getByTestId('activeEditor').locator('.view-line').first().filter({ hasText: /\w/ }).waitFor();
      await neo4j.getByTestId('editor-Run').click();
      const found = await result(text, `${name}-${number}-result-${slide.results.length + 1}`);
      assert.doesNotMatch(found.text, /ERROR/, text);
      assert.ok(found.rows + found.nodes > 0, text);
      slide.results.push(found);
    }
    const next = guide.getByTestId('nextSlide');
    if ((await next.count()) === 0) return slides;
    await next.click();
    await guide.locator('h3').filter({ hasNotText: heading }).waitFor();
  }
}

function assertWhole(slides, queries) {
  assert.equal(Object.keys(slides).length, 7);
  assert.equal(Object.values(slides).flatMap((slide) => slide.results).length, queries);
  assert.equal(slides['Communities and roles'].pictures, 2);
  const [drawn] = slides['The role graph'].results;
  assert.equal(slides['The role graph'].pictures, 1);
  assert.equal(drawn.nodes, slides['Explaining roles'].results[0].rows);
  assert.ok(drawn.relationships > 0);
}

async function openReport(url, name) {
  const page = await context.newPage();
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.goto(url);
  await shoot(page, name, { fullPage: true });
  assert.deepEqual(requested, [url], 'the report needs no other file');
  return page;
}

await test('the printed link opens the guide, and all its queries work', async () => {
  await neo4j.goto(BROWSER_URL);
  const slides = await play('/kith.html', 'guide');

  assertWhole(slides, 9);
  const [diagnosis] = slides['Which kind is this embedding?'].results;
  assert.match(diagnosis.text, /"communityVector"\s+"community".*"roleVector"\s+"role"/s);
  const [team, job] = slides['Which embedding do I need?'].results;
  assert.equal(team.text.match(/"(\w+)"/)[1], 'community');
  assert.equal(job.text.match(/"(\w+)"/)[1], 'role');
});

await test("the guide works on a user's graph, whose text stays text", async () => {
  await enter(`:play ${CSV_GUIDE_URL}`);
  const slides = await play(CSV_GUIDE_URL, 'csv-guide');

  assertWhole(slides, 8);
  assert.ok(slides['Communities and roles'].text.includes(ODD_TEXT));
  assert.ok(slides['Explaining roles'].text.includes(ODD_TEXT));
});

await test('Browser shows an error in the words of Kith alone', async () => {
  const query = "CALL kith.embed.stats({}, {method: 'node2vek'})";
  await enter(query);

  const { text } = await result(query, 'error');
  assert.match(text, /ProcedureCallFailed\s+kith.embed has no method 'node2vek'. Did you mean 'node2vec'\?\s*$/);
});

await test('the report has plots side by side, explanations and the role graph', async () => {
  const page = await openReport(REPORT_URL, 'report');

  assert.equal(await page.locator('section').count(), 2);
  const karate = page.locator('section').first();
  const plots = karate.locator('.pair svg');
  assert.equal(await plots.count(), 4);
  for (const plot of await plots.all()) assert.equal(await plot.locator('.nodes title').count(), 34);
  const [left, right] = [await plots.nth(0).boundingBox(), await plots.nth(1).boundingBox()];
  assert.ok(left.x + left.width <= right.x && Math.abs(left.y - right.y) < 1);
  for (const section of await page.locator('section').all()) {
    const roles = await section.locator('.roles tbody tr').count();
    assert.ok(roles > 1);
    assert.equal(await section.locator('.role-graph circle').count(), roles);
    assert.ok((await section.locator('.role-graph line').count()) > 0);
  }
});

await test("a user's text stays text in the report", async () => {
  const page = await openReport(CSV_REPORT_URL, 'csv-report');

  assert.ok((await page.locator('h2').innerText()).includes(ODD_TEXT));
  assert.ok((await page.locator('.roles').innerText()).includes(ODD_TEXT));
  assert.ok((await page.locator('.nodes title').first().textContent()).includes(ODD_TEXT));
  assert.equal(await page.locator('i').count(), 0);
});

await browser.close();
