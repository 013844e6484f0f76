"""The actions that roll dice: a combatant's own, a band's, and the answers to prompts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from maneuvers.rules.combat import grapple
from maneuvers.rules.dice import Cup
from maneuvers.rules.encounters import attacks, effects, minor_actions, narration, options
from maneuvers.rules.encounters.rolling import forecast, throw
from maneuvers.rules.encounters.scenes import Scene
from maneuvers.rules.encounters.state import HOLDS, Attempt, Prompt, PromptChoice
from maneuvers.rules.martial.strikes import NATURAL_ARMOR
from maneuvers.rules.outcomes import Outcome, Step
from maneuvers.rules.questions import Answer
from maneuvers.rules.refusals import Refusal

# A lone roller offers these steps at once. In a fight they wait for their turn, as options.
_LATER_STEPS = (".foe", ".again", ".recover")
_LATER_MANEUVERS = ("grapple.", "chokehold.", "impalement.")


def act(
    scene: Scene,
    who: int,
    option: str,
    targets: Sequence[int] = (),
    answers: Mapping[str, Answer] | None = None,
    faces: Sequence[int] = (),
    purpose: str = "",
    secret: bool = False,
) -> None:
    chosen = options.option_of(scene.encounter, scene.rulebook, who, option)
    attempt = chosen.attempt(who, targets, answers or {})
    attempt = replace(attempt, faces=tuple(faces), purpose=purpose, secret=secret)
    options.check(scene.encounter, scene.rulebook, chosen, attempt, by_referee=scene.by_referee)
    forecast(scene.encounter, scene.rulebook, attempt)  # Refuses, before any foe is asked.
    if chosen.takes_the_turn:
        effects.begin_turn(scene, who)
        scene.change(who, turn="done")
    if chosen.procedure in options.ONCE_A_ROUND:
        scene.change(who, used=(*scene[who].used, chosen.procedure))
    question = options.foes_choice(minor_actions.procedure(scene.rulebook, attempt.procedure))
    if question is None:
        resolve(scene, _met_by_the_foe(scene, attempt))
        return
    choices = tuple(
        PromptChoice(key, label, replace(attempt, answers={**attempt.answers, question.key: key}))
        for key, label in question.options.items()
    )
    foe = attempt.targets[0]
    text = f"{scene[who].name} tries {attempt.title} on {scene[foe].name}."
    scene.say(text)
    scene.secret |= secret
    scene.ask(Prompt(attempt.procedure, foe, who, text, choices, choices[0].key))


def act_as_declared(
    scene: Scene, who: int, faces: Sequence[int] = (), instead: Sequence[int] = ()
) -> None:
    """`instead` replaces its targets if they have all fallen."""
    me = scene[who]
    if not (me.declaration and me.declaration.option):
        raise Refusal("undeclared", f"{me.name} has declared nothing to roll.")
    if me.turn == "done":
        raise Refusal("acted", f"{me.name} has acted this round.")
    left = [each for each in me.declaration.targets if scene[each].standing]
    if me.declaration.targets and not (left or instead):
        raise Refusal("target_gone", f"{me.name}’s target has fallen or fled. Choose another.")
    act(scene, who, me.declaration.option, left or instead, me.declaration.answers, faces)


def act_together(
    scene: Scene, band: str, target: int | None = None, faces: Sequence[int] = ()
) -> None:
    """Each of a band that is yet to act does as it declared, or else attacks.

    With no `target` they spread themselves over the other camp. `faces` are a d20 for each.
    """
    banded = (each for each in scene.encounter.combatants if band and each.band == band)
    members = [each.id for each in banded if each.turn != "done" and each.able]
    if members and len(faces) > len(members):
        raise Refusal("bad_face", f"Type one d20 for each of them, so {len(members)} at most.")
    refusal, before = Refusal("acted", "None of those has an attack to make."), scene.encounter
    for place, member in enumerate(who for who in members if scene[who].able):
        camp, declared = scene[member].camp, scene[member].declaration
        foes = [c.id for c in scene.encounter.combatants if c.camp != camp and c.standing]
        aim = [target] if target in foes else foes and [foes[place % len(foes)]]
        face = faces[place : place + 1]
        try:
            if declared:
                act_as_declared(scene, member, face, instead=aim)
            else:
                option = "shake-off" if scene[member].mark("stunned") else "attack"
                act(scene, member, option, aim, faces=face)
        except Refusal as objection:
            if objection.code == "bad_face":
                raise
            refusal = objection  # One that is hindered does not hold up the rest.
    if scene.encounter == before:
        raise refusal


def answer(
    scene: Scene, prompt: int, choice: str, faces: Sequence[int] = (), chooser: int | None = None
) -> None:
    """`chooser` is whom the answerer speaks for."""
    waiting = (each for each in scene.encounter.prompts if chooser in (None, each.chooser))
    asked = next((each for each in waiting if each.id == prompt), None)
    if asked is None:
        raise Refusal("already_answered", "That has been answered already.")
    chosen = next((each for each in asked.choices if each.key == choice), None)
    if chosen is None:
        raise Refusal("bad_choice", "That is not one of the choices.")
    scene.set(prompts=tuple(each for each in scene.encounter.prompts if each is not asked))
    if chosen.attempt is None:
        scene.say(f"{scene[asked.chooser].name}: {chosen.label}.")
        if asked.blow:
            effects.land(scene, asked.blow)
        return
    attempt = replace(chosen.attempt, faces=tuple(faces) or chosen.attempt.faces)
    if asked.blow:
        attacks.counter(scene, attempt, asked.blow)
    else:
        resolve(scene, attempt)


def answer_unasked(scene: Scene, *, all_of_them: bool = False) -> None:
    """Follow standing orders, and settle the prompts that nobody is left to answer."""
    while due := [
        (prompt, choice)
        for prompt in scene.encounter.prompts
        if (choice := _foregone(scene, prompt) or (prompt.default if all_of_them else ""))
    ]:
        prompt, choice = due[0]
        try:
            answer(scene, prompt.id, choice)
        except Refusal as refusal:  # Things have changed since it was asked.
            scene.say(f"{prompt.text} Nothing comes of it: {refusal}")
            if prompt.blow:
                effects.land(scene, prompt.blow)


def resolve(scene: Scene, attempt: Attempt) -> None:
    """Roll an attempt that has been allowed, and apply it."""
    who, other = attempt.actor, next(iter(attempt.targets), None)
    cup, first_roll = Cup(attempt.faces, scene.chance), len(scene.rolls)
    attacking = other is not None and options.is_attack(scene.rulebook, attempt.procedure)
    maneuver = attempt.procedure in scene.rulebook.maneuvers
    if other is not None and (attacking or maneuver):
        effects.lapse(scene, who, lambda mark: mark.condition == "defensive-stance")

    if attempt.procedure == "whirlwind-strike":
        attacks.sweep(scene, attempt)
    elif attacking:
        _follow_up(scene, attempt, attacks.strike(scene, attempt, cup))
    else:
        outcome = throw(scene, attempt, cup)
        if _is_a_struggle(attempt) and other:
            # Its effects are the holds as they now stand, both ways.
            effects.end(scene, who, *HOLDS, by=other)
            effects.end(scene, other, *HOLDS, by=who)
        effects.apply(scene, outcome, *((other, who) if attempt.turned else (who, other)))
        _follow_up(scene, attempt, outcome)

    _spend_modifier(scene, who, first_roll)
    if attacking or attempt.procedure == "chore.drag":
        _provoke(scene, who)


def _foregone(scene: Scene, prompt: Prompt) -> str:
    chooser, choices = scene[prompt.chooser], {choice.key for choice in prompt.choices}
    if not chooser.able or (prompt.blow and not attacks.can_counter(scene, chooser.id)):
        return prompt.default
    order = chooser.orders.get(prompt.topic, "")
    return order if order in choices else ""


def _is_a_struggle(attempt: Attempt) -> bool:
    aim = attempt.answers.get(grapple.AIM.key, grapple.AIM.default)
    return attempt.procedure == "grapple" and aim in ("tighten", "loosen")


def _met_by_the_foe(scene: Scene, attempt: Attempt) -> Attempt:
    """When both have declared a Grapple roll at each other, the two are rolled as one."""
    if not _is_a_struggle(attempt):
        return attempt
    foe = scene[attempt.targets[0]]
    aims = {"grapple": "tighten", f"break-out-{attempt.actor}": "loosen"}
    declared = foe.declaration
    if not (declared and declared.option in aims and declared.targets == (attempt.actor,)):
        return attempt
    if foe.turn == "done" or not foe.able or foe.mark("stunned"):
        return attempt
    both = replace(
        attempt, answers={**attempt.answers, grapple.FOES_AIM.key: aims[declared.option]}
    )
    try:
        forecast(scene.encounter, scene.rulebook, both)
    except Refusal:  # The foe's try is not allowed, which is no reason to refuse this one.
        return attempt
    effects.begin_turn(scene, foe.id)
    scene.change(foe.id, turn="done")
    return both


def _follow_up(scene: Scene, attempt: Attempt, outcome: Outcome) -> None:
    if not attempt.targets:
        return
    who, other = attempt.actor, attempt.targets[0]
    for step in outcome.steps:
        if armor := step.answers.get(NATURAL_ARMOR.key):
            scene.change(other, natural_armor=armor)
    hold = scene[who].mark(*HOLDS, by=other)
    if attempt.procedure == "chokehold.struggle" and hold:
        effects.amend(scene, who, hold, replace(hold, slipping=not outcome.success))
    if steps := [step for step in outcome.steps if _is_for_now(step)]:
        choices = [_choice(attempt, step) for step in steps]
        chooser, against = (who, other) if steps[0].chooser == "actor" else (other, who)
        default = choices[0].key if chooser == other else "leave"
        choices += [] if chooser == other else [PromptChoice("leave", "Leave it")]
        text = narration.named(scene.encounter, attempt, outcome.summary)
        scene.ask(Prompt(attempt.procedure, chooser, against, text, tuple(choices), default))


def _is_for_now(step: Step) -> bool:
    key = step.procedure
    return not (key.endswith(_LATER_STEPS) or key.startswith(_LATER_MANEUVERS))


def _choice(attempt: Attempt, step: Step) -> PromptChoice:
    then = replace(
        attempt,
        procedure=step.procedure,
        title=f"{attempt.title}: {step.label}",
        answers={**attempt.answers, **step.answers},
        faces=(),
    )
    return PromptChoice(step.procedure.rpartition(".")[2], step.label, then)


def _spend_modifier(scene: Scene, who: int, first_roll: int) -> None:
    modifier = scene[who].modifier
    sums = (line for rolled in scene.rolls[first_roll:] for line in rolled.record.outcome.sums)
    applied = any(t.value and t.label.startswith("referee") for line in sums for t in line.terms)
    if modifier and applied and not modifier.standing:
        scene.change(who, modifier=None)


def _provoke(scene: Scene, holder: int) -> None:
    """Moving or attacking gives whoever is Immobilized a try at breaking out."""
    for held in scene.encounter.marked_by(holder, "immobilized"):
        answers: dict[str, Answer] = {grapple.AIM.key: "loosen", grapple.PROVOKED.key: True}
        attempt = Attempt(held.id, "grapple", "Break out", (holder,), answers)
        try:
            forecast(scene.encounter, scene.rulebook, attempt)
        except Refusal:  # A ruling may keep the try for the strong.
            continue
        choices = (
            PromptChoice("struggle", "Try to break out", attempt),
            PromptChoice("leave", "Keep still"),
        )
        text = f"{scene[holder].name} gives {held.name} an opening."
        if held.able:
            scene.ask(Prompt("opening", held.id, holder, text, choices, "leave"))
