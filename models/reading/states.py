"""The states and territories, as the courts' system divides them."""

from typing import NamedTuple


class State(NamedTuple):
    name: str
    postal: str
    abbreviation: str
    circuit: str  # ids are those of courts-db
    high_court: str
    appellate_courts: tuple[str, ...]  # the intermediate courts that hear appeals in general


_TABLE = """
Alabama|AL|Ala.|ca11|ala|alacivapp alacrimapp
Alaska|AK|Alaska|ca9|alaska|alaskactapp
Arizona|AZ|Ariz.|ca9|ariz|arizctapp
Arkansas|AR|Ark.|ca8|ark|arkctapp
California|CA|Cal.|ca9|cal|calctapp
Colorado|CO|Colo.|ca10|colo|coloctapp
Connecticut|CT|Conn.|ca2|conn|connappct
Delaware|DE|Del.|ca3|del|
District of Columbia|DC|D.C.|cadc|dc|
Florida|FL|Fla.|ca11|fla|fladistctapp
Georgia|GA|Ga.|ca11|ga|gactapp
Guam|GU|Guam|ca9|guam|
Hawaii|HI|Haw.|ca9|haw|hawapp
Idaho|ID|Idaho|ca9|idaho|idahoctapp
Illinois|IL|Ill.|ca7|ill|illappct
Indiana|IN|Ind.|ca7|ind|indctapp
Iowa|IA|Iowa|ca8|iowa|iowactapp
Kansas|KS|Kan.|ca10|kan|kanctapp
Kentucky|KY|Ky.|ca6|ky|kyctapp
Louisiana|LA|La.|ca5|la|lactapp
Maine|ME|Me.|ca1|me|
Maryland|MD|Md.|ca4|md|mdctspecapp
Massachusetts|MA|Mass.|ca1|mass|massappct
Michigan|MI|Mich.|ca6|mich|michctapp
Minnesota|MN|Minn.|ca8|minn|minnctapp
Mississippi|MS|Miss.|ca5|miss|missctapp
Missouri|MO|Mo.|ca8|mo|moctapp
Montana|MT|Mont.|ca9|mont|
Nebraska|NE|Neb.|ca8|neb|nebctapp
Nevada|NV|Nev.|ca9|nev|nevapp
New Hampshire|NH|N.H.|ca1|nh|
New Jersey|NJ|N.J.|ca3|nj|njsuperctappdiv
New Mexico|NM|N.M.|ca10|nm|nmctapp
New York|NY|N.Y.|ca2|ny|nyappdiv
North Carolina|NC|N.C.|ca4|nc|ncctapp
North Dakota|ND|N.D.|ca8|nd|ndctapp
Northern Mariana Islands|MP|N. Mar. I.|ca9|nmi|
Ohio|OH|Ohio|ca6|ohio|ohioctapp
Oklahoma|OK|Okla.|ca10|okla|oklacivapp
Oregon|OR|Or.|ca9|or|orctapp
Pennsylvania|PA|Pa.|ca3|pa|pasuperct pacommwct
Puerto Rico|PR|P.R.|ca1|prsupreme|prapp
Rhode Island|RI|R.I.|ca1|ri|
South Carolina|SC|S.C.|ca4|sc|scctapp
South Dakota|SD|S.D.|ca8|sd|
Tennessee|TN|Tenn.|ca6|tenn|tennctapp tenncrimapp
Texas|TX|Tex.|ca5|tex|texapp
Utah|UT|Utah|ca10|utah|utahctapp
Vermont|VT|Vt.|ca2|vt|
Virgin Islands|VI|V.I.|ca3|virginislands|
Virginia|VA|Va.|ca4|va|vactapp
Washington|WA|Wash.|ca9|wash|washctapp
West Virginia|WV|W. Va.|ca4|wva|wvactapp
Wisconsin|WI|Wis.|ca7|wis|wisctapp
Wyoming|WY|Wyo.|ca10|wyo|
"""

STATES = {
    name: State(name, postal, abbreviation, circuit, high_court, tuple(appellate.split()))
    for name, postal, abbreviation, circuit, high_court, appellate in (
        row.split("|") for row in _TABLE.strip().splitlines()
    )
}

# Texas and Oklahoma have a second court of last resort, for criminal cases.
CRIMINAL_HIGH_COURTS = {"Texas": "texcrimapp", "Oklahoma": "oklacrimapp"}
