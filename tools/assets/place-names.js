/** The names that the packages lack: other spellings of towns and countries, and some regions. */

/**
 * Splits a text into lines, and each line into names.
 * @param {string} text
 */
const rows = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split("|"));

/**
 * Each row has a country's code, a town's name in GeoNames, and its other names in English, in
 * German and in its own language.
 */
export const TOWN_NAMES = rows(`
AE|Dubai|Dubayy
AM|Yerevan|Eriwan|Jerewan
AR|San Carlos de Bariloche|Bariloche
AR|San Miguel de Tucumán|Tucumán
AT|Vienna|Wien
BD|Chittagong|Chattogram
BD|Dhaka|Dacca
BE|Antwerpen|Antwerp|Anvers
BE|Brugge|Bruges|Brügge
BE|Brussels|Brüssel|Bruxelles
BE|Gent|Ghent
BE|Leuven|Louvain|Löwen
BE|Liège|Lüttich
BG|Sofia|Sofiya
BR|Rio de Janeiro|Rio
CA|Québec|Quebec City
CH|Basel|Basle
CH|Bern|Berne
CH|Genève|Geneva|Genf
CH|Luzern|Lucerne
CN|Beijing|Peking
CN|Guangzhou|Canton|Kanton
CN|Shanghai|Schanghai
CU|Havana|Havanna|La Habana
CY|Nicosia|Nikosia
CZ|Brno|Brünn
CZ|Pilsen|Plzeň
CZ|Prague|Prag|Praha
DE|Braunschweig|Brunswick
DE|Freiburg|Freiburg im Breisgau
DE|Hannover|Hanover
DE|Köln|Cologne
DE|Mülheim|Mülheim an der Ruhr
DE|Munich|München
DE|Nürnberg|Nuremberg
DE|Offenbach|Offenbach am Main
DJ|Djibouti|Dschibuti
DK|Copenhagen|Kopenhagen|København
DZ|Algiers|Algier|Alger
EG|Aswan|Assuan
EG|Cairo|Kairo
EG|Giza|Gizeh
ES|A Coruña|La Coruña
ES|Jerez de la Frontera|Jerez
ES|Las Palmas de Gran Canaria|Las Palmas
ES|Palma|Palma de Mallorca
ES|Sevilla|Seville
ES|Zaragoza|Saragossa
ET|Addis Ababa|Addis Abeba
FR|Marseille|Marseilles
FR|Nice|Nizza
FR|Strasbourg|Straßburg
GB|Kingston upon Hull|Hull
GB|Londonderry County Borough|Londonderry
GE|Tbilisi|Tiflis
GR|Athens|Athen|Athína
GR|Irákleion|Heraklion|Iraklio
GR|Pátra|Patras
GT|Guatemala City|Guatemala-Stadt|Ciudad de Guatemala
IN|Bengaluru|Bangalore
IN|Chennai|Madras
IN|Cochin|Kochi
IN|Kolkata|Calcutta|Kalkutta
IN|Mumbai|Bombay
IN|New Delhi|Neu-Delhi
IQ|Baghdad|Bagdad
IQ|Basrah|Basra
IR|Tehran|Teheran
IT|Bolzano|Bozen
IT|Florence|Florenz|Firenze
IT|Genoa|Genua|Genova
IT|Milan|Mailand|Milano
IT|Naples|Neapel|Napoli
IT|Padova|Padua
IT|Rome|Rom|Roma
IT|Trieste|Triest
IT|Turin|Torino
IT|Venice|Venedig|Venezia
JP|Tokyo|Tokio
KG|Bishkek|Bischkek
KP|Pyongyang|Pjöngjang
KW|Kuwait City|Kuwait-Stadt
KZ|Nur-Sultan|Astana
LB|Beirut|Beyrouth
LU|Luxembourg|Luxemburg
LY|Tripoli|Tripolis
MA|Fès|Fez
MA|Marrakesh|Marrakech|Marrakesch
MA|Tangier|Tanger
MM|Nay Pyi Taw|Naypyidaw
MM|Yangon|Rangoon|Rangun
MN|Ulan Bator|Ulaanbaatar
MO|Macau|Macao
MX|Acapulco de Juárez|Acapulco
MX|Juárez|Ciudad Juárez
MX|León de los Aldama|León
MX|Mexico City|Mexiko-Stadt|Ciudad de México
MX|Santiago de Querétaro|Querétaro
MX|Victoria de Durango|Durango
MX|Xalapa de Enríquez|Xalapa
NA|Windhoek|Windhuk
NL|The Hague|Den Haag|'s-Gravenhage
OM|Muscat|Maskat
PA|Panamá|Panama City|Panama-Stadt
PL|Gdańsk|Danzig
PL|Kraków|Cracow|Krakau
PL|Poznań|Posen
PL|Szczecin|Stettin
PL|Warsaw|Warschau|Warszawa
PL|Wrocław|Breslau
PT|Lisbon|Lissabon|Lisboa
PT|Porto|Oporto
RO|Bucharest|Bukarest|București
RS|Belgrade|Belgrad|Beograd
RU|Moscow|Moskau|Moskva
RU|Nizhniy Novgorod|Nizhny Novgorod|Nischni Nowgorod
RU|Novosibirsk|Nowosibirsk
RU|Rostov-na-Donu|Rostov-on-Don|Rostow am Don
RU|Vladivostok|Wladiwostok
RU|Yekaterinburg|Ekaterinburg|Jekaterinburg
SA|Jeddah|Dschidda
SA|Mecca|Mekka|Makkah
SA|Riyadh|Riad
SD|Khartoum|Khartum
SE|Göteborg|Gothenburg
SG|Singapore|Singapur
SO|Mogadishu|Mogadischu
SY|Damascus|Damaskus
TW|Taipei|Taipeh
TZ|Dar es Salaam|Daressalam
UA|Kharkiv|Charkiw|Kharkov
UA|Kyiv|Kiev|Kiew
UA|Lviv|Lwiw|Lemberg
UA|Odessa|Odesa
US|New York City|New York|NYC
US|Washington, D.C.|Washington
UZ|Tashkent|Taschkent
VA|Vatican City|Vatikanstadt|Vatican
VN|Ho Chi Minh City|Saigon|Ho-Chi-Minh-Stadt
ZA|Cape Town|Kapstadt
ZA|Port Elizabeth|Gqeberha
`);

/** Each row has a country's code, and the names that it has besides its usual ones. */
export const COUNTRY_NAMES = rows(`
AE|UAE|VAE
CD|DRC|DR Congo|Congo|Kongo|Democratic Republic of the Congo
CG|Congo|Kongo|Republic of the Congo
CI|Ivory Coast|Elfenbeinküste
CZ|Czech Republic
ES|España
GB|UK|Great Britain|Britain|Großbritannien
HK|Hong Kong|China
IT|Italia
KR|Korea
MM|Myanmar|Burma
MO|Macao|China
NL|Holland|The Netherlands
PS|Palestine|Palästina
TR|Turkey
US|USA|United States of America|America
`);

/** Each row has a country's code, a region's code in GeoNames, and the region's names. */
export const REGION_NAMES = [
  ...rows(`
AU|01|Australian Capital Territory|ACT
AU|02|New South Wales|NSW
AU|03|Northern Territory|NT
AU|04|Queensland|QLD
AU|05|South Australia|SA
AU|06|Tasmania|TAS
AU|07|Victoria|VIC
AU|08|Western Australia|WA
CA|01|Alberta|AB
CA|02|British Columbia|BC
CA|03|Manitoba|MB
CA|04|New Brunswick|NB
CA|05|Newfoundland and Labrador|Newfoundland|NL
CA|07|Nova Scotia|NS
CA|08|Ontario|ON
CA|10|Quebec|QC
CA|11|Saskatchewan|SK
GB|ENG|England
GB|NIR|Northern Ireland|Nordirland
GB|SCT|Scotland|Schottland
GB|WLS|Wales
`),
  ...`AK Alaska,AL Alabama,AR Arkansas,AZ Arizona,CA California,CO Colorado,CT Connecticut,
DE Delaware,FL Florida,GA Georgia,HI Hawaii,IA Iowa,ID Idaho,IL Illinois,IN Indiana,KS Kansas,
KY Kentucky,LA Louisiana,MA Massachusetts,MD Maryland,ME Maine,MI Michigan,MN Minnesota,
MO Missouri,MS Mississippi,MT Montana,NC North Carolina,ND North Dakota,NE Nebraska,
NH New Hampshire,NJ New Jersey,NM New Mexico,NV Nevada,NY New York,OH Ohio,OK Oklahoma,OR Oregon,
PA Pennsylvania,RI Rhode Island,SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,UT Utah,
VA Virginia,VT Vermont,WA Washington,WI Wisconsin,WV West Virginia,WY Wyoming`
    .split(/,\n?/)
    .map((state) => ["US", state.slice(0, 2), state.slice(3), state.slice(0, 2)]),
];
