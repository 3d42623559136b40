"""Terms of art, grouped by what they point to.

A few thousand labelled cases show a landlord or an arbitration only a handful of times, too few to
learn each telling word from. They are enough to learn how far to trust a group of such words.
A term is one word or two, written as `terms` yields it: no "the", "a", "of", "and", "in" or "that".
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

_STOP = frozenset([".", ",", ";", ":", "(", ")", "the", "a", "an", "of", "and", "s", "that", "in"])

_GROUPS = {
    "crime": """convicted, conviction, convictions, indicted, indictment, guilty, sentenced, felony,
        misdemeanor, prosecutor, criminal, charged with, delinquent, probation, acquittal""",
    "habeas": """habeas, 2254, 2255, postconviction, post conviction, pcra, coram nobis, aedpa,
        collateral review, collateral attack, appealability, warden, vacate sentence, pcr,
        collateral relief, 2241, successive petition, conviction relief""",
    "work": """employee, employees, employer, employers, employment, overtime, flsa, wages, erisa,
        title vii, adea, union, collective bargaining, unfair labor, wrongful termination, fela,
        wrongful discharge, retaliation, pension, fired, merit systems, whistleblower, longshore,
        workers compensation, workmen compensation, worker compensation, employers liability""",
    "insurance": """insured, insurer, insurers, insureds, coverage, policyholder, uninsured,
        underinsured, insurance policy, policy issued, to defend, premiums, policy limits""",
    "tort": """negligence, negligent, negligently, malpractice, wrongful death, personal injury,
        personal injuries, defamation, libel, slander, products liability, product liability, tort,
        strict liability, collision, defective, emotional distress, unseaworthiness, asbestos,
        proximate cause, invasion privacy, injuries sustained, malicious prosecution, battery""",
    "lease": """landlord, landlords, tenant, tenants, eviction, lessor, lessee, lessees, rent,
        unlawful detainer, tenancy, security deposit, leased premises, holdover, forcible entry""",
    "debt": """debtor, debtors, creditor, creditors, foreclosure, foreclose, mortgage, mortgagee,
        promissory, borrower, borrowers, lender, guarantor, guaranty, bankruptcy, garnishment,
        loan, fdcpa, debt collection, secured, deficiency judgment, indebtedness""",
    "consumer": """consumer, consumers, consumer protection, deceptive, unfair trade, investors,
        securities fraud, securities exchange, purchasers, truth lending, warranty, tcpa, fcra,
        credit reporting, shareholders, false advertising, customers, lemon""",
    "ip": """patent, patents, patentee, infringement, infringed, infringing, copyright, trademark,
        lanham, trade secret, trade secrets, trade dress, inter partes, noninfringement""",
    "ip office": "examiner, patent application, reexamination, register mark, refusal to",
    "tax": """taxpayer, taxpayers, tax, taxes, internal revenue, irs, deficiency, deficiencies,
        taxable, deduction, taxation, assessor, income tax, tax court, refund""",
    "immigration": """asylum, alien, aliens, noncitizen, deportation, deportable, removable, bia,
        immigration, visa, naturalization, withholding removal, cancellation removal, ij""",
    "benefits": """social security, disability benefits, disability insurance, veteran, veterans,
        service connection, unemployment, medicaid, annuity, retirement benefits, vaccine,
        supplemental security, food stamps, public assistance, survivor, welfare""",
    "rights": """1983, civil rights, qualified immunity, excessive force, bivens, inmate, prisoner,
        deliberate indifference, deliberately indifferent, first amendment, false arrest, rluipa,
        equal protection, prison officials, constitutional rights, free speech, voting rights""",
    "regulation": """zoning, variance, permit, license, ordinance, condemnation, eminent domain,
        epa, antidumping, customs, tariff, foia, forfeiture, disciplinary, takings, bid protest,
        just compensation, public records, environmental, annexation, rulemaking, suspension""",
    "family": """divorce, custody, alimony, child support, marital, husband, wife, visitation,
        spousal, paternity, dissolution, probate, testator, executor, heirs, guardianship""",
    "child welfare": "parental rights, dependency, neglect, foster, involuntary commitment",
    "commerce": """breach contract, easement, quiet title, partnership, subcontractor, antitrust,
        specific performance, purchase agreement, adverse possession, unjust enrichment, deed""",
    "agency": """administrative law, alj, petitions for, petition for, for review, board decision,
        judicial review, substantial evidence, arbitrary capricious, hearing officer, commission,
        board, administrative procedure, hearing examiner, final determination, referee, agency""",
    "tribunal": """tax court, tax appeals, appeal board, protection board, veterans claims,
        immigration appeals, relations board, compensation judge, industrial commission,
        board review, international trade, zoning board, contract appeals, commerce commission,
        compensation commission, compensation board, utilities commission, service commission""",
    "pleadings": """to dismiss, dismissal, dismissing, demurrer, state claim,
        preliminary objections, on pleadings, dismissed complaint, personal jurisdiction,
        matter jurisdiction""",
    "summary judgment": """summary judgment, genuine issue, genuine dispute, summary disposition,
        summary adjudication, genuine issues, summary relief""",
    "trial": """jury, verdict, bench trial, jury trial, new trial, jury found, jury convicted,
        sufficiency evidence, insufficient evidence, after trial, nonjury, jury instructions""",
    "suppression": """suppress, suppression, suppressed, suppressing, warrantless, miranda,
        search warrant, exclusionary, reasonable suspicion, probable cause""",
    "sentencing": """sentencing, guidelines, guideline, resentencing, enhancement, pleaded guilty,
        pled guilty, guilty plea, plea agreement, his sentence, her sentence, offense level,
        restitution, mandatory minimum, career offender, revocation, downward, upward""",
    "injunction": """preliminary injunction, restraining order, temporary injunction, irreparable,
        likelihood success, stay pending, preliminary injunctive, preliminarily""",
    "arbitration": "arbitration, arbitrator, arbitrate, arbitral, arbitrators, compel arbitration",
    "class": """class certification, certify class, conditional certification, numerosity,
        conditionally certify, decertify, decertification, commonality, predominance, opt""",
    "fees": """attorney fees, attorneys fees, counsel fees, fee award, lodestar, eaja, hourly rate,
        prevailing party, attorney fee, fees costs""",
    "discovery": "discovery, subpoena, sanctions, contempt, protective order, transfer, limine",
    "appeal": """appeals from, appeal from, appellant, appellants, appellee, appellees, on appeal,
        this appeal, we affirm, we reverse, certiorari, trial court, court erred, we review""",
    "first instance": """before court, plaintiff motion, defendant motion, plaintiffs motion,
        defendants motion, memorandum opinion, dkt, ecf, doc, findings fact, moves, this action""",
    "jurisdiction": """lack jurisdiction, lacks jurisdiction, lacked jurisdiction, no jurisdiction,
        want jurisdiction, without jurisdiction, matter jurisdiction, personal jurisdiction,
        appellate jurisdiction, jurisdictional, not appealable, nonappealable, sovereign immunity,
        interlocutory, improvidently, venue, forum""",
    "standing": "standing, moot, mootness, ripe, ripeness, justiciable, case or, abstention",
    "time": """untimely, time barred, statute limitations, limitations period, timeliness, tolling,
        not timely, too late, laches""",
    "default": """waived, waiver, forfeited, unpreserved, not preserved, to preserve, exhaust,
        exhaustion, unexhausted, procedurally barred, procedural default, res judicata,
        to prosecute, collateral estoppel, preclusion""",
    "unreached": "not reach, reach merits, without reaching, not address, no opinion, no view",
}
_GROUP_OF = {
    " ".join(term.split()): group for group, listed in _GROUPS.items() for term in listed.split(",")
}
THRESHOLD_GROUPS = ("jurisdiction", "standing", "time", "default", "unreached")


def terms(tokens: Sequence[str]) -> list[str]:
    """The words and pairs of words among lower-case tokens."""
    words = [token for token in tokens if token not in _STOP]
    return words + [f"{a} {b}" for a, b in pairwise(words)]


def group_cues(counts: Mapping[str, int], zone: str, size: float) -> Iterator[tuple[str, float]]:
    """A cue for each group that these terms touch, growing slowly with their number."""
    totals: dict[str, int] = {}
    for term in _GROUP_OF.keys() & counts.keys():
        totals[_GROUP_OF[term]] = totals.get(_GROUP_OF[term], 0) + counts[term]
    return ((f"{zone} {group}", size * math.log1p(totals[group])) for group in sorted(totals))
