// Two tabs do things in a seeded random order. A model says which texts must still be saved, and
// what each tab's own work is. A text is known by its lines that begin with "// mark".

import * as fc from "fast-check";
import { propertyOptions } from "../unit/property.js";
import { expect, linkTo, Playground, storedFiles, test } from "./playground.js";

const PADDING = `// ${"Padding. ".repeat(20)}\n`.repeat(6500);
const marksOf = (text) => (text.match(/(?<=\/\/ mark )\d+/g) ?? []).join(" ");

/** The editor draws only the lines that are in sight, and the marks are at the top. */
async function shownIn({ editor }) {
  await editor.evaluate((content) => content.closest(".cm-scroller").scrollTo(0, 0));
  return marksOf(await editor.textContent());
}

const expectShown = (tab, marks) => expect.poll(() => shownIn(tab)).toBe(marks);
const savedTexts = async ({ page }) => (await storedFiles(page)).map(marksOf);
const expectSaved = (tab, marks) => expect.poll(() => savedTexts(tab)).toContain(marks);

/** Each action gets a tab, the model and a number that is new. A tab holds `shown` and `own`. */
const ACTIONS = {
  async paste(tab, model, number, isLarge) {
    await tab.paste(
      `// mark ${number} @w${number}\nfunc.func private @w${number}()\n${isLarge ? PADDING : ""}`,
    );
    model.keep((tab.own = tab.shown = String(number)));
    await expectSaved(tab, tab.own);
  },
  async type(tab, model, number) {
    await tab.typeAt(1, `// mark ${number}\n`);
    await tab.editor.blur();
    tab.own = tab.shown = `${number} ${tab.shown}`.trim();
    model.keep(tab.own);
    await expectSaved(tab, tab.own);
  },
  async openLink(tab, model, number) {
    await tab.page.goto(await linkTo({ ir: `// mark ${number}\nfunc.func private @w${number}()` }));
    await expectShown(tab, (tab.shown = String(number)));
    model.keep(tab.shown);
    await expectSaved(tab, tab.shown);
    if (tab.own === undefined || number % 2 === 0) return;
    await tab.button("Return to my work").click();
    await expectShown(tab, (tab.shown = tab.own));
  },
  async reload(tab) {
    await tab.page.reload();
  },
  /** The new tab starts from the latest work, and goes on from it. */
  async reopen(tab, model, number) {
    const context = tab.page.context();
    await tab.page.close();
    Object.assign(tab, await openTab(context));
    await ACTIONS.type(tab, model, number);
  },
  /** The oldest entry is deleted, unless a tab still has it, and now and then put back. */
  async remove(tab, model, number) {
    const before = await savedTexts(tab);
    await tab.choose("Open", "Saved work");
    await expect(tab.rows("Saved work")).toHaveCount(before.length);
    const row = tab.rows("Saved work").last();
    if (before.length > 0) {
      await row.getByRole("button", { name: "Delete", exact: true }).click();
      await expect(row).toContainText("Deleted");
      const left = await savedTexts(tab);
      const [gone] = before.filter((marks) => !left.includes(marks));
      if (gone && number % 3 > 0 && !model.isInUse(gone)) {
        model.forget(gone);
      } else {
        await row.getByRole("button", { name: "Undo" }).click();
        await expect(row).not.toContainText("Deleted");
      }
    }
    await tab.page.keyboard.press("Escape");
  },
};

async function openTab(context) {
  const tab = new Playground(await context.newPage());
  await tab.page.goto("./");
  return Object.assign(tab, { shown: await shownIn(tab), own: undefined });
}

function createModel(tabs) {
  const kept = new Set();
  /** A text that was typed in goes on from the text before it, and may take that one's place. */
  const holds = (saved, marks) => ` ${saved}`.endsWith(` ${marks}`);
  return {
    keep: (marks) => kept.add(marks),
    forget: (gone) => kept.forEach((marks) => holds(gone, marks) && kept.delete(marks)),
    isInUse: (marks) => tabs.some(({ own, shown }) => holds(marks, own) || holds(marks, shown)),
    missingFrom: (saved) => [...kept].filter((marks) => !saved.some((text) => holds(text, marks))),
  };
}

const action = fc.record({
  name: fc.constantFrom(...Object.keys(ACTIONS), "openLink"),
  tab: fc.nat(1),
  isLarge: fc.boolean(),
});
const plans = await fc.sample(fc.array(action, { minLength: 24, maxLength: 24 }), {
  seed: propertyOptions.seed,
  numRuns: Math.ceil(propertyOptions.numRuns / 100),
});

for (const [index, plan] of plans.entries())
  test(`nothing is lost in plan ${index + 1}`, async ({ context }) => {
    // Saving does not need MLIR, which would be compiled again in every new page.
    await context.route("**/*.wasm", (route) => route.abort());
    const tabs = [await openTab(context), await openTab(context)];
    const model = createModel(tabs);
    const steps = [{ name: "paste", tab: 0, isLarge: true }, ...plan];
    for (const [number, { name, tab: chosen, isLarge }] of steps.entries())
      await test.step(`${number}: ${name} in tab ${chosen}`, async () => {
        const tab = tabs[chosen];
        await tab.page.bringToFront();
        await ACTIONS[name](tab, model, number, isLarge);
        await expectShown(tab, tab.shown);
        await expect.poll(async () => model.missingFrom(await savedTexts(tab))).toEqual([]);
      });
  });
